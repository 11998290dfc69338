/** What goes with the advice, but need not be in view: its searches, Absurdle's line, the words left. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Board, Table } from "../../engine/generated";
import { counted, number } from "../../parts/format";
import { Row, shown } from "../../parts/Row";
import { Status } from "../../parts/Status";
import type { Route } from "../../state/route";
import type { Advising } from "./advice";

/** Up to this many words that are left are listed unasked. */
const FEW = 12;

interface Props {
  route: Route;
  table: Table;
  advising: Advising;
  onChoose: (word: string) => void;
}

export function Aside({ route, table, advising, onChoose }: Props): JSX.Element {
  const { advice, first, pondered, proof, prove } = advising;
  const board = table.boards.length === 1 ? table.boards[0] : undefined;
  const isUnsettled = advice?.basis === "bestFound" || advice?.basis === "noSureWinFound";
  const isIdle = pondered.outcome.state !== "running" && proof.outcome.state === "idle";
  const canProve = board && route.gameName !== "absurdle" && table.rows.length > 0;
  return (
    <div class="aside">
      {board && table.rows.length > 0 && (
        <WordsLeft key={board.left} board={board} noun={route.game.noun} onChoose={onChoose} />
      )}
      {advice && advice.line.length > 1 && (
        <section class="card line" aria-label="The line">
          <h2>How it should go from here</h2>
          {advice.line.map((row) => (
            <Row {...shown(row)} size="medium" />
          ))}
        </section>
      )}
      {!advice && <Status work={first} label="Searching" />}
      <Status work={pondered} label="Looking for a better one" />
      {canProve && isUnsettled && isIdle && (
        <button onClick={prove}>Search until it is proven</button>
      )}
      <Status work={proof} label="Proving" />
    </div>
  );
}

interface WordsProps {
  board: Board;
  noun: string;
  onChoose: (word: string) => void;
}

function WordsLeft({ board: { left, words }, noun, onChoose }: WordsProps): JSX.Element {
  const [isOpen, setOpen] = useState(left <= FEW);
  return (
    <details class="card" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{counted(left, noun)} left</summary>
      <div class="words">
        {isOpen && words.map((word) => <button onClick={() => onChoose(word)}>{word}</button>)}
      </div>
      {left > words.length && <p class="hint">And {number(left - words.length)} more.</p>}
    </details>
  );
}
