import type { JSX } from "preact";
import type { Board } from "../engine/generated";
import type { Game } from "../state/games";
import { Row } from "./Row";
import { useInView } from "./Status";

interface Props {
  board: Board;
  game: Game;
  /** The board's rows, as they stand. */
  rows: { faces: string[]; reply?: string | null }[];
  /** Its name, where there are several. */
  name?: string;
  onCorrect: (row: number, reply: string) => void;
}

/** Says so if nothing fits or the word is outside the answers, and offers every likely correction. */
export function Corrections({ board, game, rows, name, onCorrect }: Props): JSX.Element | null {
  const element = useInView<HTMLDivElement>(JSON.stringify(board));
  const { left, widerList, slips } = board;
  if (board.isWon || (left > 0 && widerList === null)) return null;
  const text =
    left === 0
      ? `No ${game.noun} fits, so something was entered wrongly.`
      : `No usual answer fits, so the advice is for ${widerList}.`;
  const question = left === 0 ? "Did you mean one of these?" : "Or did you mean one of these?";
  return (
    <div class="notice" role="status" ref={element}>
      <p>
        {name && `${name}: `}
        {text} {slips.length > 0 && question}
      </p>
      <div class="slips">
        {slips.map(([row, reply]) => (
          <button key={`${row} ${reply}`} onClick={() => onCorrect(row, reply)}>
            <Row
              faces={rows[row]!.faces}
              reply={reply}
              instead={rows[row]!.reply}
              game={game}
              size="small"
            />
          </button>
        ))}
      </div>
    </div>
  );
}
