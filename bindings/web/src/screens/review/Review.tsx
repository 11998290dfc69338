/** What is typed or pasted here is read into games. Only those go in the address, and are saved. */

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { run } from "../../engine/client";
import { useWork } from "../../engine/hooks";
import type { ReviewForm, Unread } from "../../engine/generated";
import { counted } from "../../parts/format";
import { Sentence } from "../../parts/Sentence";
import { Refusal, Status } from "../../parts/Status";
import { AS_TYPED, MOST_TYPED } from "../../parts/WordForm";
import { useAttempts } from "../../state/attempts";
import { amend, change } from "../../state/history";
import type { Route } from "../../state/route";
import type { ScreenProps } from "../props";
import { gamesOf, withGames } from "./played";
import { Summary } from "./Summary";
import { Verdict } from "./Verdict";

const EMPTY: ReviewForm = { guesses: "", grid: "", answer: "" };
const MOST_PASTED = 200_000;

/** What has been typed. It outlives the form, which another mode or list replaces. */
let typed = EMPTY;

/** A link of version 1 has the form's text in place of a game. */
function textOf(route: Route): ReviewForm | null {
  const text = {
    guesses: route.get("guesses"),
    grid: route.get("grid"),
    answer: route.get("answer"),
  };
  return text.guesses || text.grid ? text : null;
}

export function Review({ route, setup, about }: ScreenProps): JSX.Element {
  const games = gamesOf(route);
  const work = useWork(setup, games.length > 0 ? { kind: "review", games } : null);
  const { attempt, refusal, forget } = useAttempts(route);
  const [skipped, setSkipped] = useState<{ moves: string; unread: Unread[] } | null>(null);
  const [form, setForm] = useState(typed);
  const fill = (next: ReviewForm): void => setForm((typed = next));

  const read = (text: ReviewForm, go: (route: Route) => void): void =>
    void attempt(async (now) => {
      if (!text.guesses.trim() && !text.grid.trim()) throw new Error("Type your guesses first.");
      const { games, unread } = await run(setup, { kind: "read", ...text });
      if (games.length === 0) throw new Error(`Line ${unread[0]?.line}: ${unread[0]?.reason}`);
      const next = withGames(now.fresh(), games);
      setSkipped({ moves: next.moves, unread });
      go(next);
      work.retry();
    });
  useLayoutEffect(() => {
    const text = textOf(route);
    if (!text) return;
    fill(text);
    read(text, amend);
  }, [route.hash]);
  // Nothing of a game that has been judged is left in the form, to be taken for part of the next.
  useLayoutEffect(() => {
    if (work.value) fill(EMPTY);
  }, [work.value]);

  if (work.value) {
    const { games, summary, notes } = work.value;
    return (
      <div class="scroll narrow">
        {skipped?.moves === route.moves && <Skipped unread={skipped.unread} />}
        {summary ? (
          <Summary summary={summary} games={games} cap={about.cap} />
        ) : (
          <Verdict review={games[0]!} notes={notes} />
        )}
      </div>
    );
  }
  const field = (name: keyof ReviewForm) => ({
    value: form[name],
    onInput: (event: Event): void => {
      const { value } = event.currentTarget as HTMLInputElement;
      // An answer that was sent with other guesses belongs to those.
      const isStale = name !== "answer" && (refusal !== null || work.outcome.state === "failed");
      fill({ ...form, answer: isStale ? "" : form.answer, [name]: value });
      forget();
    },
    ...AS_TYPED,
  });
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    read(form, textOf(route) ? amend : change);
  };
  return (
    <div class="scroll narrow">
      <form class="card fields" onSubmit={onSubmit}>
        <h2 class="headline">Skill or luck?</h2>
        <p class="hint">
          See how each guess compares with perfect play. For many games, put each on a line, or
          paste their grids with their guesses.
        </p>
        <label>
          Your guesses, in order
          <textarea
            rows={2}
            maxLength={MOST_PASTED}
            placeholder={route.game.hasKeys ? "" : "crane moist foist"}
            {...field("guesses")}
          />
        </label>
        <label>
          Your share grid, if you have it
          <textarea rows={3} maxLength={MOST_PASTED} {...field("grid")} />
        </label>
        <label>
          The answer, if you used every guess or gave up
          <input maxLength={MOST_TYPED} {...field("answer")} />
        </label>
        <button class="primary">Review</button>
        {refusal === null ? (
          <Status work={work} label="Judging each turn" />
        ) : (
          <Refusal message={refusal} />
        )}
      </form>
    </div>
  );
}

function Skipped({ unread }: { unread: Unread[] }): JSX.Element | null {
  if (unread.length === 0) return null;
  return (
    <details class="notice" open={unread.length <= 2}>
      <summary>{counted(unread.length, "game")} could not be read</summary>
      {unread.map(({ line, reason }) => (
        <p>
          Line {line}: <Sentence text={reason} />
        </p>
      ))}
    </details>
  );
}
