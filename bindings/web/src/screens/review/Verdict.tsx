/** The review of one game. Its sentences are the library's. */

import type { JSX } from "preact";
import type { Review, BoardRow, Turn } from "../../engine/generated";
import { CopyButton } from "../../parts/CopyButton";
import { number } from "../../parts/format";
import { Row, shown } from "../../parts/Row";
import { Sentence } from "../../parts/Sentence";
import { useInView } from "../../parts/Status";

export function Verdict({ review, notes }: { review: Review; notes: string[] }): JSX.Element {
  const { report } = review;
  const top = useInView<HTMLElement>(review);
  return (
    <>
      <section class="card" aria-label="Verdict" ref={top}>
        <div class="scores large">
          <Score name="Skill" score={report.skill_score} />
          <Score name="Luck" score={report.luck_score} />
        </div>
        <div class="summary" role="status">
          {report.summary.map((line) => (
            <p>{line}</p>
          ))}
        </div>
        {notes.map((note) => (
          <p class="notice">
            <Sentence text={note} />
          </p>
        ))}
      </section>
      <div class="card">
        <Turns review={review} />
      </div>
      <section class="card" aria-label="Share">
        <div class="heading">
          <h2>Share it, with no spoilers</h2>
          <CopyButton label="Copy" text={report.share} />
        </div>
        <pre>{report.share}</pre>
      </section>
    </>
  );
}

function Score({ name, score }: { name: string; score: number | null }): JSX.Element | null {
  if (score === null) return null;
  return (
    <div class={`score ${name.toLowerCase()}`}>
      <span>
        {name} <strong>{score}</strong>
        <span class="hint">/99</span>
      </span>
      <span class="track">
        <span style={{ width: `${(100 * score) / 99}%` }} />
      </span>
    </div>
  );
}

export function Turns({ review: { report, rows } }: { review: Review }): JSX.Element {
  return (
    <ol class="divided" aria-label="Turns">
      {report.turns.map((turn, index) => (
        <TurnItem turn={turn} row={rows[index]!} />
      ))}
    </ol>
  );
}

function TurnItem({ turn, row }: { turn: Turn; row: BoardRow }): JSX.Element {
  const isWin = row.tiles.every((tile) => tile.colour === "green");
  return (
    <li>
      <div class="heading">
        <Row {...shown(row)} size="medium" />
        <span class="hint">
          {number(turn.candidates)} → {isWin ? "solved" : `${number(turn.left)} left`}
        </span>
      </div>
      <div class="scores">
        <Score name="Skill" score={turn.skill_score} />
        <Score name="Luck" score={turn.luck_score} />
      </div>
      <p>{turn.verdict}</p>
      {!isWin && turn.words_left && <p class="hint">Left: {turn.words_left.join(", ")}</p>}
    </li>
  );
}
