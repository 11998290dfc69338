/** The built-in lists, the user's own, and the setup that a route asks for. */

import { createStore, get, set } from "idb-keyval";
import { useEffect, useState } from "preact/hooks";
import type { Reading, Setup } from "../engine/protocol";
import type { Route } from "./route";

export const OWN = "own";

export const LISTS = {
  nyt: "Wordle (NYT)",
  "nyt-extended": "Wordle (wider)",
  original: "Wordle (original)",
  isograms: "Isograms",
  nerdle: "Nerdle",
  "mini-nerdle": "Mini Nerdle",
  primel: "Primel",
  [OWN]: "My own list…",
};

/** As it is stored. */
export interface OwnList {
  version: 1;
  /** Tells it from the lists before it. */
  id: string;
  reading: Reading;
  allowsUsualGuesses: boolean;
  answers: Blob;
  guesses?: Blob;
}

export function setupOf(route: Route, own: OwnList | null): Setup {
  const game = route.screen === "jotto" ? "jotto" : "wordle";
  const mode = route.isHard ? "hard" : "normal";
  const key = JSON.stringify([route.list, game, mode, own?.id]);
  if (route.list !== OWN || !own) {
    return { key, settings: { lists: route.list, game, mode, own: null } };
  }
  const lists = own.allowsUsualGuesses ? "nyt" : null;
  const { reading, answers, guesses } = own;
  return { key, settings: { lists, game, mode, own: reading }, answers, guesses };
}

export interface OwnListStore {
  /** Undefined until it has been looked for. */
  own: OwnList | null | undefined;
  /** Fails if the browser will not keep it, though it is used all the same. */
  keep: (list: OwnList) => Promise<void>;
}

const store = createStore("jottle", "lists");

export function useOwnList(): OwnListStore {
  const [own, setOwn] = useState<OwnList | null>();
  useEffect(() => {
    const look = async (): Promise<OwnList | null> => (await get<OwnList>(OWN, store)) ?? null;
    look().then(setOwn, () => setOwn(null));
  }, []);
  const keep = async (list: OwnList): Promise<void> => {
    try {
      await set(OWN, list, store);
    } finally {
      setOwn(list);
    }
  };
  return { own, keep };
}
