/** The ways to enter a reply, and the keys of the games that have no letters. */

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { About } from "../../engine/generated";
import { Icon } from "../../parts/Icon";
import { COLOURS, countClass, tileClass } from "../../parts/Row";
import type { Game } from "../../state/games";

const NEXT: Record<string, string> = { B: "Y", Y: "G", G: "B" };

interface ColoursProps {
  faces: string[];
  reply: string;
  onReply: (reply: string) => void;
}

/** Tiles that are tapped until they show the reply. Typing B, Y or G colours one too. */
export function Colours({ faces, reply, onReply }: ColoursProps): JSX.Element {
  const letters = [...reply];
  const group = useRef<HTMLDivElement>(null);
  const paint = (place: number, letter: string): void =>
    onReply(letters.with(place, letter).join(""));
  const focus = (place: number): void => {
    const form = group.current!.closest("form")!;
    form.querySelectorAll<HTMLElement>(".colours button, button.primary")[place]?.focus();
  };
  const onKey = (place: number, event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toUpperCase();
    if (key in COLOURS) paint(place, key);
    if (key in COLOURS || key === "ARROWRIGHT") focus(place + 1);
    if (key === "ARROWLEFT") focus(place - 1);
  };
  return (
    <div class="row large colours" role="group" aria-label="The colours" ref={group}>
      <span class="tiles">
        {letters.map((letter, place) => (
          <button
            type="button"
            class={`tile ${COLOURS[letter]}`}
            aria-label={`Tile ${place + 1}, ${faces[place]}, ${COLOURS[letter]}`}
            onClick={() => paint(place, NEXT[letter] ?? "B")}
            onKeyDown={(event) => onKey(place, event)}
          >
            {faces[place]}
          </button>
        ))}
      </span>
    </div>
  );
}

interface CountersProps {
  game: Game;
  /** What the two may come to. */
  most: number;
  reply: string;
  onReply: (reply: string) => void;
}

export function Counters({ game, most, reply, onReply }: CountersProps): JSX.Element {
  const counts = reply.split(",").map((count) => Number(count) || 0);
  const set = (index: number, count: number): void => {
    const own = Math.max(0, Math.min(most, count));
    const other = Math.min(counts[1 - index] ?? 0, most - own);
    onReply(index === 0 ? `${own},${other}` : `${other},${own}`);
  };
  return (
    <div class="counters">
      {game.counters?.map((name, index) => {
        const count = counts[index] ?? 0;
        return (
          <div class="counter" role="group" aria-label={name}>
            <span class="hint">{name}</span>
            <button
              type="button"
              aria-label="One fewer"
              tabIndex={-1}
              onClick={() => set(index, count - 1)}
            >
              −
            </button>
            <input
              class={countClass(index, game)}
              aria-label={name}
              inputMode="none"
              value={count}
              onFocus={(event) => event.currentTarget.select()}
              onInput={(event) => set(index, Number(event.data) || 0)}
            />
            <button
              type="button"
              aria-label="One more"
              tabIndex={-1}
              onClick={() => set(index, count + 1)}
            >
              +
            </button>
          </div>
        );
      })}
    </div>
  );
}

interface KeysProps {
  game: Game;
  about: About;
  text: string;
  onText: (text: string) => void;
}

/** As on a calculator, and not in the order of their codes. */
const ORDER = "1234567890+-*/=";

export function Keys({ game, about, text, onText }: KeysProps): JSX.Element {
  const symbols = about.symbols.toSorted((a, b) => ORDER.indexOf(a) - ORDER.indexOf(b));
  const columns = Math.max(4, Math.ceil((symbols.length + 1) / 2));
  return (
    <div class="keys" role="group" aria-label="Keys" style={{ "--columns": columns }}>
      {symbols.map((symbol) => (
        <button
          type="button"
          class={game.hasPegs ? tileClass(symbol, null, game) : ""}
          onClick={() => onText((text + symbol).slice(0, about.length))}
        >
          {symbol}
        </button>
      ))}
      <button type="button" aria-label="Erase" onClick={() => onText(text.slice(0, -1))}>
        <Icon name="erase" />
      </button>
    </div>
  );
}
