/** A guess and its reply, in any game. */

import type { JSX } from "preact";
import type { BoardRow, Tile } from "../engine/generated";
import type { Game } from "../state/games";

/** The colours, as a reply spells them. */
export const COLOURS: Record<string, Tile> = { B: "grey", Y: "yellow", G: "green" };

export type Size = "large" | "medium" | "small";

interface Props {
  faces: string[];
  /** Letters for colours, or two counts, or Jotto's score. */
  reply?: string | null;
  /** The colours, if they are not the reply's. */
  colours?: (Tile | null)[];
  game?: Game;
  size?: Size;
  /** A reply that this one corrects. Where they differ is marked. */
  instead?: string | null;
}

export function shown({ tiles, reply }: BoardRow): Pick<Props, "faces" | "reply" | "colours"> {
  return {
    faces: tiles.map(({ face }) => face),
    colours: tiles.map(({ colour }) => colour),
    reply,
  };
}

function hasColours(reply?: string | null): boolean {
  return /^[BYG]+$/.test(reply ?? "");
}

/** The row, for a screen reader. */
function describe({ faces, reply, game }: Props): string {
  if (hasColours(reply))
    return faces.map((face, place) => `${face} ${COLOURS[reply![place]!]}`.trim()).join(", ");
  if (!reply) return faces.join("");
  const counts = reply
    .split(",")
    .map((count, index) => `${game?.counters?.[index] ?? "scores"} ${count}`);
  return `${faces.join("")}, ${counts.join(", ").toLowerCase()}`;
}

export function tileClass(face: string, colour: Tile | null | undefined, game?: Game): string {
  return game?.hasPegs ? `tile peg peg-${face}` : `tile ${colour ?? ""}`;
}

export function Row(props: Props): JSX.Element {
  const { faces, reply, colours, game, size = "large", instead } = props;
  const isColoured = hasColours(reply);
  const tile = (face: string, place: number): JSX.Element => {
    const colour = colours?.[place] ?? (isColoured ? COLOURS[reply![place]!] : null);
    const mark = isColoured && instead && instead[place] !== reply![place] ? "changed" : "";
    return <span class={`${tileClass(face, colour, game)} ${mark}`}>{face}</span>;
  };
  const counts = reply && !isColoured ? reply.split(",") : [];
  return (
    <span class={`row ${size}`} role="img" aria-label={describe(props)}>
      <span class="tiles">{faces.map(tile)}</span>
      {counts.map((count, index) => (
        <span class={countClass(index, game)}>{count === "win" ? "✓" : count}</span>
      ))}
    </span>
  );
}

/** Pegs are counted in black and white, and Word500's letters in green and yellow. */
export function countClass(index: number, game?: Game): string {
  if (!game?.counters) return "count";
  return `count ${(game.hasPegs ? ["black", "white"] : ["green", "yellow"])[index]}`;
}
