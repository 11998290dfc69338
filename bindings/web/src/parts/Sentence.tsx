import type { JSX } from "preact";
import { Row } from "./Row";

/** Quoted text, which is the user's own; or a reply in colours, perhaps after its guess. */
const PIECES = /("[^"]*"|(?:[^\s"]+=)?\b[BYG]{4,11}\b)/;

/** The engine's messages start in lower case, and have no full stop. A file's name is left alone. */
function polished(text: string): string {
  const start = text.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
  return /[.?]$/.test(start) ? start : `${start}.`;
}

/** A message of the engine's, with tiles where it has `crane=BBYBG`. */
export function Sentence({ text }: { text: string }): JSX.Element {
  const draw = (piece: string, index: number): JSX.Element | string => {
    if (index % 2 === 0 || piece.startsWith('"')) return piece;
    const at = piece.lastIndexOf("=");
    const [word, reply] = [[...piece.slice(0, Math.max(at, 0)).toUpperCase()], piece.slice(at + 1)];
    const faces = word.length > 0 ? word : [...reply].map(() => "");
    return <Row faces={faces} reply={reply} size="small" />;
  };
  return <>{polished(text).split(PIECES).map(draw)}</>;
}
