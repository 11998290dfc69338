import type { JSX } from "preact";
import type { Board, Table } from "../../engine/generated";
import { Corrections } from "../../parts/Corrections";
import { number } from "../../parts/format";
import { Row } from "../../parts/Row";
import { useInView } from "../../parts/Status";
import type { Game } from "../../state/games";
import type { Draft } from "./Entry";

/** Up to this many words that fit are named on one of several boards. */
const FEW = 3;

interface Props {
  table: Table;
  game: Game;
  draft: Draft | null;
  onEdit: (row: number, board: number) => void;
  onCorrect: (row: number, board: number, reply: string) => void;
}

export function Boards(props: Props): JSX.Element | null {
  const { table, game, onCorrect } = props;
  if (table.rows.length === 0) return null;
  const hasSeveral = table.boards.length > 1;
  return (
    <>
      <p class="hint centred">Tap a row to correct it.</p>
      <div class={hasSeveral ? "boards several" : "boards"}>
        {table.boards.map((board, index) => (
          <OneBoard {...props} board={board} index={index} />
        ))}
      </div>
      {table.boards.map((board, index) => (
        <Corrections
          board={board}
          game={game}
          rows={table.rows.map(({ guess, replies }) => ({ ...guess, reply: replies[index] }))}
          name={hasSeveral ? `Board ${index + 1}` : undefined}
          onCorrect={(row, reply) => onCorrect(row, index, reply)}
        />
      ))}
    </>
  );
}

function stateOf({ isWon, left, words }: Board): string {
  if (isWon) return "solved";
  return left > 0 && left <= FEW ? words.join(", ") : `${number(left)} left`;
}

function OneBoard({
  table,
  game,
  draft,
  onEdit,
  board,
  index,
}: Props & { board: Board; index: number }): JSX.Element {
  const hasSeveral = table.boards.length > 1;
  const isActive = draft?.board === index;
  const end = useInView<HTMLDivElement>(`${isActive} ${table.rows.length}`);
  // On one board, rows after a win stay in sight, since the win may be what is wrong.
  const rows = hasSeveral && board.isWon ? table.rows.slice(0, board.turns) : table.rows;
  const isFollowed = !hasSeveral || (isActive && draft.row >= table.rows.length - 1);
  return (
    <section
      class={`board ${hasSeveral && isActive ? "active" : ""} ${board.isWon ? "won" : ""}`}
      aria-label={hasSeveral ? `Board ${index + 1}` : "Your rows"}
    >
      {rows.map(({ guess, replies }, row) => {
        const own = { faces: guess.faces, reply: replies[index], game };
        const state = table.flaw?.row === row ? "flawed" : row >= board.turns ? "unused" : "";
        return (
          <button
            key={row}
            class={`bare ${state}`}
            aria-pressed={isActive && draft.row === row}
            onClick={() => onEdit(row, index)}
          >
            <span class="unseen">Correct row {row + 1}:</span>{" "}
            <Row {...own} size={hasSeveral ? "medium" : "large"} />
          </button>
        );
      })}
      <div ref={isFollowed ? end : undefined}>
        {hasSeveral && (
          <h2>
            <strong>Board {index + 1}:</strong> {stateOf(board)}
          </h2>
        )}
      </div>
    </section>
  );
}
