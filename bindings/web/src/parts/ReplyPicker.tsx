import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Tile, BoardRow } from "../engine/generated";

const NEXT: Record<Tile, Tile> = { grey: "yellow", yellow: "green", green: "grey" };
/** As they are written in a clue. Typing one colours the tile too. */
const LETTERS: Record<Tile, string> = { grey: "B", yellow: "Y", green: "G" };

interface Props {
  tiles: BoardRow["tiles"];
  onReply: (reply: string) => void;
  onCancel: () => void;
}

/** A guess whose tiles are tapped until they show its reply. */
export function ReplyPicker({ tiles, onReply, onCancel }: Props): JSX.Element {
  const [colours, setColours] = useState(tiles.map(({ colour }) => colour ?? "grey"));
  const form = useRef<HTMLFormElement>(null);
  const focus = (place: number): void => form.current?.querySelectorAll("button")[place]?.focus();
  const paint = (place: number, colour: (old: Tile) => Tile): void =>
    setColours((all) => all.map((old, index) => (index === place ? colour(old) : old)));
  useLayoutEffect(() => focus(0), []);

  const onKey = (place: number, event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const all = Object.keys(LETTERS) as Tile[];
    const typed = all.find((colour) => LETTERS[colour] === event.key.toUpperCase());
    if (typed) paint(place, () => typed);
    if (typed || event.key === "ArrowRight") focus(place + 1);
    if (event.key === "ArrowLeft") focus(place - 1);
  };
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    onReply(colours.map((colour) => LETTERS[colour]).join(""));
  };
  return (
    <form
      class="picker"
      ref={form}
      onSubmit={onSubmit}
      onKeyDown={(event) => event.key === "Escape" && onCancel()}
    >
      <div class="tiles large" role="group" aria-label="The reply">
        {colours.map((colour, place) => (
          <button
            type="button"
            class={`tile ${colour}`}
            aria-label={`Tile ${place + 1}, ${tiles[place]?.face}, ${colour}`}
            onClick={() => paint(place, (old) => NEXT[old])}
            onKeyDown={(event) => onKey(place, event)}
          >
            {tiles[place]?.face}
          </button>
        ))}
      </div>
      <p class="hint">
        Tap the tiles until they match your game<span class="for-keys">, or type B, Y or G</span>.
      </p>
      <div class="buttons">
        <button class="primary">Done</button>
        <button type="button" onClick={onCancel}>
          Cancel
        </button>
      </div>
    </form>
  );
}
