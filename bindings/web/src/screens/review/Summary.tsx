/** What many games add up to, and then each of them. */

import type { JSX } from "preact";
import type { GamesSummary, Mistake, Review } from "../../engine/generated";
import { Bars } from "../../parts/Bars";
import { counted, figure, number } from "../../parts/format";
import { useInView } from "../../parts/Status";
import { Turns } from "./Verdict";

interface Props {
  summary: GamesSummary;
  games: Review[];
  cap: number | null;
}

export function Summary({ summary, games, cap }: Props): JSX.Element {
  const { wins, mean, optimal_mean, loss, luck, unfinished, exact, histogram } = summary;
  const top = useInView<HTMLElement>(summary);
  const figures: [string, string | null][] = [
    ["guesses in a win", mean?.toFixed(2) ?? null],
    ["with perfect play", optimal_mean?.toFixed(2) ?? null],
    ["lost by your choices", loss === null ? null : figure(loss, exact)],
    [
      (luck ?? 0) < 0 ? "lost by luck" : "saved by luck",
      luck === null ? null : figure(Math.abs(luck), exact),
    ],
  ];
  return (
    <>
      <section class="card" aria-label="Summary" ref={top}>
        <h2 class="headline" aria-live="polite">
          You won {number(wins)} of {counted(summary.games, "game")}
        </h2>
        {unfinished > 0 && <p>{counted(unfinished, "game")} ended with guesses in hand.</p>}
        <p class="hint">In a game, on average:</p>
        <div class="figures">
          {figures.map(
            ([name, value]) =>
              value && (
                <p>
                  <strong>{value}</strong> <span class="hint">{name}</span>
                </p>
              ),
          )}
        </div>
        <Bars
          histogram={histogram}
          most={cap ?? Math.max(1, ...Object.keys(histogram).map(Number))}
          lost={summary.games - wins - unfinished}
        />
      </section>
      {summary.mistakes.length > 0 && (
        <section class="card" aria-label="Mistakes">
          <h2>The costliest guesses</h2>
          <ol class="divided">
            {summary.mistakes.map((mistake) => (
              <MistakeItem mistake={mistake} games={games} />
            ))}
          </ol>
        </section>
      )}
      <section class="card divided" aria-label="Games">
        <h2>Each game</h2>
        {games.map((review, index) => (
          <details>
            <summary>
              {index + 1}. <span class="word">{review.report.turns.at(-1)?.word}</span>{" "}
              <span class="hint">
                {review.report.solved ? `in ${review.report.guesses}` : "not solved"} · skill{" "}
                {review.report.skill_score} · luck {review.report.luck_score}
              </span>
            </summary>
            <Turns review={review} />
          </details>
        ))}
      </section>
    </>
  );
}

function MistakeItem({
  mistake: { line, turn, word },
  games,
}: {
  mistake: Mistake;
  games: Review[];
}): JSX.Element {
  return (
    <li>
      <p>
        <span class="word">{word}</span>{" "}
        <span class="hint">
          game {line}, guess {turn}
        </span>
      </p>
      <p>{games[line - 1]?.report.turns[turn - 1]?.verdict}</p>
    </li>
  );
}
