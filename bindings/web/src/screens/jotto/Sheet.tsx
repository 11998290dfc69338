/** The score sheet, with a column for each side, and the help that a player may ask for. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { JottoTable } from "../../engine/generated";
import { Corrections } from "../../parts/Corrections";
import { counted } from "../../parts/format";
import { Row, shown } from "../../parts/Row";
import { useInView } from "../../parts/Status";
import { WordForm } from "../../parts/WordForm";
import type { Route } from "../../state/route";

interface Props {
  route: Route;
  table: JottoTable;
  edited: number | null;
  onMove: (move: string) => Promise<boolean>;
  onEdit: (row: number) => void;
  onTell: (word: string) => Promise<boolean>;
  onForget: () => void;
}

export function Sheet(props: Props): JSX.Element {
  const { route, table, edited, onMove, onEdit } = props;
  const { player, opponent, stage } = table;
  const end = useInView<HTMLDivElement>(`${player?.rows.length} ${opponent?.rows.length}`);
  const isOver = stage !== "yours" && stage !== "theirs";
  const size = player && opponent ? "medium" : "large";
  return (
    <div class="scroll jotto">
      <div class={player && opponent ? "boards several" : "boards"}>
        {player && (
          <section class="board" aria-label="Your guesses">
            <h2>Your guesses</h2>
            {player.rows.map((row) => (
              <div class="bare">
                <Row {...shown(row)} size={size} />
              </div>
            ))}
          </section>
        )}
        {opponent && (
          <section class="board" aria-label="My guesses">
            <h2>My guesses</h2>
            {opponent.rows.map((row, index) => (
              <button
                class="bare"
                aria-pressed={edited === index}
                disabled={opponent.scoresItself}
                onClick={() => onEdit(index)}
              >
                <span class="unseen">Correct my guess</span> <Row {...shown(row)} size={size} />
              </button>
            ))}
          </section>
        )}
      </div>
      <div ref={end} />
      {opponent && (
        <Corrections
          board={opponent.board}
          game={route.game}
          rows={opponent.rows.map(shown)}
          onCorrect={(row, reply) => void onMove(`score ${opponent.rows[row]?.word}=${reply}`)}
        />
      )}
      {opponent && opponent.rows.length > 0 && opponent.board.left > 0 && !isOver && (
        <p class="hint centred">
          I am down to {counted(opponent.board.left, "word")}.{" "}
          {!opponent.scoresItself && "Tap one of my guesses to correct its score."}
        </p>
      )}
      {player && !isOver && <Aids {...props} />}
    </div>
  );
}

function Aids({ table, onMove, onTell, onForget }: Props): JSX.Element {
  // To see the word cannot be undone.
  const [isGivingUp, setGivingUp] = useState(false);
  return (
    <div class="aside">
      <div class="buttons small">
        <button onClick={() => void onMove("deduce")}>Mark what’s certain</button>
        <button disabled={table.game.hasRevealed} onClick={() => void onMove("reveal")}>
          Show a letter
        </button>
        <button onClick={() => setGivingUp(!isGivingUp)}>
          {isGivingUp ? "Play on" : "Give up"}
        </button>
      </div>
      {isGivingUp && <GiveUp onConfirm={() => void onMove("resign")} />}
      {table.opponent?.scoresItself ? (
        <p class="status">
          <span class="hint">I am scoring my own guesses.</span>
          <button onClick={onForget}>Change my word</button>
        </p>
      ) : (
        table.opponent && (
          <details class="card">
            <summary>Let me score myself</summary>
            <WordForm
              label="Your word. I will not peek, or store it."
              action="Tell"
              onWord={onTell}
            />
          </details>
        )
      )}
    </div>
  );
}

function GiveUp({ onConfirm }: { onConfirm: () => void }): JSX.Element {
  const element = useInView<HTMLButtonElement>(null);
  return (
    <button ref={element} onClick={onConfirm}>
      Yes, show me the word
    </button>
  );
}
