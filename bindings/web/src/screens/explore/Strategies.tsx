import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useWork } from "../../engine/hooks";
import type { SweepResult } from "../../engine/generated";
import { Bars } from "../../parts/Bars";
import { counted, number } from "../../parts/format";
import { Refusal, Status, useInView } from "../../parts/Status";
import { amend, change } from "../../state/history";
import type { ScreenProps } from "../props";

const USUAL = ["entropy", "minimax", "word-frequency", "random"];

export function Strategies({ route, setup, about }: ScreenProps): JSX.Element {
  const [strategies, opening, opener] = [
    route.all("strategy"),
    route.all("opening"),
    route.get("opener"),
  ];
  const work = useWork(
    setup,
    strategies.length > 0 ? { kind: "sweep", strategy: strategies, opening } : null,
  );
  const [refusal, setRefusal] = useState<string | null>(null);
  const ticked = strategies.length > 0 ? strategies : USUAL;
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const all = (name: string): string[] => form.getAll(name) as string[];
    setRefusal(all("strategy").length === 0 ? "Tick at least one strategy." : null);
    change(route.with({ strategy: all("strategy"), opening: all("opening") }));
    work.retry();
  };
  // The address asks for the sweep, so one that is cancelled has to leave it.
  const cancel = (): void => amend(route.with({ strategy: null }));
  return (
    <section class="card" aria-label="Strategies">
      <h2>Which rule of thumb is best?</h2>
      <form class="fields" onSubmit={onSubmit}>
        <details>
          <summary>Choose the strategies</summary>
          {about.strategies.map(([name, rule]) => (
            <label class="check">
              <input
                type="checkbox"
                name="strategy"
                value={name}
                defaultChecked={ticked.includes(name)}
              />
              <span>
                {name} <span class="hint">{rule}</span>
              </span>
            </label>
          ))}
        </details>
        {opener && (
          <label class="check">
            <input
              type="checkbox"
              name="opening"
              value={opener}
              defaultChecked={opening.length > 0}
            />
            Open with {opener.toUpperCase()}
          </label>
        )}
        <button class="primary">Play all {counted(about.answers, "answer")}</button>
        <Refusal message={refusal} />
      </form>
      <Status work={{ ...work, cancel }} label="Playing" />
      {work.value && <Charts sweep={work.value} rules={new Map(about.strategies)} />}
    </section>
  );
}

function Charts({ sweep, rules }: { sweep: SweepResult; rules: Map<string, string> }): JSX.Element {
  const cap = sweep.puzzle.max_guesses ?? Math.max(...sweep.results.map(({ worst }) => worst));
  const trials = sweep.results.toSorted((a, b) => a.total - b.total);
  const scale = Math.max(...trials.flatMap((trial) => Object.values(trial.histogram)));
  const first = useInView<HTMLLIElement>(sweep);
  return (
    <ol class="divided" aria-label="Results">
      {trials.map((trial, index) => (
        <li ref={index === 0 ? first : undefined}>
          <h3 class="heading">
            {trial.strategy} <span>{trial.mean.toFixed(4)} a game</span>
          </h3>
          <p class="hint">
            {rules.get(trial.strategy)}
            {sweep.opening.map((word) => `, after ${word.toUpperCase()}`)}. It takes{" "}
            {number(trial.total)} in all, and loses {counted(trial.games - trial.wins, "game")}.
          </p>
          <Bars
            histogram={trial.histogram}
            most={cap}
            lost={trial.games - trial.wins}
            scale={scale}
          />
        </li>
      ))}
    </ol>
  );
}
