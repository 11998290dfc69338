import type { JSX } from "preact";
import { useWork } from "../engine/hooks";
import type { SweepResult, Trial } from "../engine/generated";
import { counted, number } from "../parts/format";
import { Status } from "../parts/Status";
import { update } from "../state/route";
import type { ScreenProps } from "./props";

const USUAL = ["entropy", "minimax", "word-frequency", "random"];

export function ExploreStrategies({ route, setup, about }: ScreenProps): JSX.Element {
  const [strategies, opening, opener] = [
    route.all("strategy"),
    route.all("opening"),
    route.get("opener"),
  ];
  const work = useWork(
    setup,
    strategies.length > 0 ? { kind: "sweep", strategy: strategies, opening } : null,
  );
  const ticked = strategies.length > 0 ? strategies : USUAL;
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const all = (name: string): string[] => form.getAll(name) as string[];
    update(route.with({ strategy: all("strategy"), opening: all("opening") }));
    work.retry();
  };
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
      </form>
      <Status work={work} label="Playing" />
      <div role="status">
        {work.value && <Charts sweep={work.value} rules={new Map(about.strategies)} />}
      </div>
    </section>
  );
}

function Charts({ sweep, rules }: { sweep: SweepResult; rules: Map<string, string> }): JSX.Element {
  const cap = sweep.puzzle.max_guesses ?? Math.max(...sweep.results.map(({ worst }) => worst));
  const trials = [...sweep.results].sort((a, b) => a.total - b.total);
  const tallest = Math.max(...trials.flatMap((trial) => lengthsOf(trial, cap)));
  return (
    <ol class="trials">
      {trials.map((trial) => (
        <li>
          <h3>
            {trial.strategy} <span>{trial.mean.toFixed(4)} a game</span>
          </h3>
          <p class="hint">
            {rules.get(trial.strategy)}
            {sweep.opening.map((word) => `, after ${word.toUpperCase()}`)}. It takes{" "}
            {number(trial.total)} in all, and loses {counted(trial.games - trial.wins, "game")}.
          </p>
          <Histogram games={lengthsOf(trial, cap)} tallest={tallest} />
        </li>
      ))}
    </ol>
  );
}

/** The games of each length up to the cap, and then those that were lost. */
function lengthsOf({ histogram, games, wins }: Trial, cap: number): number[] {
  return [...Array.from({ length: cap }, (_, index) => histogram[index + 1] ?? 0), games - wins];
}

function Histogram({ games, tallest }: { games: number[]; tallest: number }): JSX.Element {
  const names = games.map((_, index) => (index === games.length - 1 ? "lost" : String(index + 1)));
  const label = games.map((count, index) => `${names[index]}: ${count}`).join(", ");
  return (
    <div class="histogram" role="img" aria-label={`Games by their guesses. ${label}`}>
      {games.map((count, index) => (
        <div>
          <span>{number(count)}</span>
          <span class="bar" style={{ height: `${(3.5 * count) / tallest}rem` }} />
          <span class="axis">{names[index]}</span>
        </div>
      ))}
    </div>
  );
}
