/** Adding moves to the game in the address. */

import { useRef, useState } from "preact/hooks";
import { run } from "../engine/client";
import type { Request, Setup } from "../engine/protocol";
import { current, update, type Route } from "./route";

export interface Moves {
  /** Adds a move if the engine takes it, after any that are still being tried. */
  add: (move: string) => Promise<boolean>;
  /** Why the last was refused, for as long as the game stays as it was. */
  refusal: string | null;
  refuse: (message: string | null) => void;
}

/** The moves are the values of `field`, and `check` asks the engine about a game. */
export function useMoves(
  route: Route,
  setup: Setup,
  field: string,
  check: (route: Route) => Request,
): Moves {
  const [refused, setRefused] = useState<{ hash: string; message: string | null } | null>(null);
  const queue = useRef(Promise.resolve(true));
  const refuse = (message: string | null): void => setRefused({ hash: current().hash, message });
  const gameOf = (route: Route): string => route.with({ [field]: null }).hash;

  const attempt = async (move: string): Promise<boolean> => {
    const before = current();
    if (gameOf(before) !== gameOf(route)) return false;
    const after = before.with({ [field]: [...before.all(field), move] });
    try {
      await run(setup, check(after));
    } catch (error) {
      refuse((error as Error).message);
      return false;
    }
    if (current().hash !== before.hash) return false;
    refuse(null);
    update(after);
    return true;
  };
  return {
    add: (move) => (queue.current = queue.current.then(() => attempt(move))),
    refusal: refused?.hash === route.hash ? refused.message : null,
    refuse,
  };
}
