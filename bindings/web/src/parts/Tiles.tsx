import type { JSX } from "preact";
import type { BoardRow } from "../engine/generated";

interface Props {
  tiles: BoardRow["tiles"];
  size?: "large" | "medium" | "small";
  /** For a screen reader, in place of each tile with its colour. */
  label?: string;
}

export function describe(tiles: BoardRow["tiles"]): string {
  return tiles.map(({ face, colour }) => `${face} ${colour ?? ""}`.trim()).join(", ");
}

export function Tiles({ tiles, size = "large", label }: Props): JSX.Element {
  return (
    <span class={`tiles ${size}`} role="img" aria-label={label ?? describe(tiles)}>
      {tiles.map(({ face, colour }) => (
        <span class={`tile ${colour ?? ""}`}>{face}</span>
      ))}
    </span>
  );
}
