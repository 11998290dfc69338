import type { JSX } from "preact";
import type { Board, BoardRow } from "../engine/generated";

interface Props {
  board: Board;
  /** Draws a correction. */
  show: (slip: BoardRow) => JSX.Element | string;
  onCorrect: (slip: BoardRow) => void;
}

/** Says so if nothing fits or the word is outside the answers, and offers the likely corrections. */
export function Fit({ board, show, onCorrect }: Props): JSX.Element | null {
  if (board.left > 0 && board.widerList === null) return null;
  let text = "No word fits these replies, so one of them must be wrong.";
  if (board.isFound) text = "That word is outside the answer list.";
  else if (board.left > 0) text = `No usual answer fits, so this is from ${board.widerList}.`;
  return (
    <div class="notice" role="status">
      <p>{text}</p>
      {board.slips.length > 0 && <p>{board.left > 0 ? "Or did" : "Did"} you mean:</p>}
      <div class="buttons">
        {board.slips.map((slip) => (
          <button onClick={() => onCorrect(slip)}>{show(slip)}</button>
        ))}
      </div>
    </div>
  );
}
