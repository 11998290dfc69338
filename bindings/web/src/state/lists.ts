/** The user's own list, and the setup that a route asks for. */

import { createStore, del, get, set } from "idb-keyval";
import { useEffect, useState } from "preact/hooks";
import { run } from "../engine/client";
import type { Lists, PuzzleOptions } from "../engine/generated";
import type { Setup } from "../engine/protocol";
import { OWN } from "./games";
import type { Route } from "./route";

/** How to read files of one's own. An empty string leaves that to the reader. */
interface Reading {
  answersName: string;
  guessesName: string;
  length: number | null;
  column: string;
  fold: string;
  tiles: string;
  encoding: string;
  keepCapitalized: boolean;
}

/** As it is stored. */
export interface OwnList {
  version: 1 | 2 | 3;
  /** Tells it from the lists before it. */
  id: string;
  reading: Reading;
  allowsUsualGuesses: boolean;
  answers: Blob;
  guesses?: Blob;
}

export function setupOf(route: Route, own: OwnList | null): Setup {
  const { game, list } = route;
  const options: PuzzleOptions = { mode: route.isHard ? "hard" : "normal", ...game.options };
  if (route.gameName === "absurdle") options.target = route.get("target") || null;
  if (route.gameName === "mastermind" && route.get("size")) {
    const [pegs, colours] = route.get("size").split("x");
    Object.assign(options, { length: Number(pegs), colors: colours });
  }
  const files = list === OWN ? own : null;
  // The engine refuses a name that is not a list's.
  if (list) Object.assign(options, files ? optionsOf(files) : { lists: list as Lists });
  const key = JSON.stringify([options, files?.id]);
  return { key, options, answers: files?.answers, guesses: files?.guesses };
}

function items(text: string): string[] {
  return text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
}

function optionsOf({ reading, allowsUsualGuesses }: OwnList): PuzzleOptions {
  return {
    lists: allowsUsualGuesses ? "nyt" : null,
    answers: { path: reading.answersName },
    guesses: { path: reading.guessesName },
    length: reading.length,
    // In "2," the answers have a column, and the guesses have none.
    column: reading.column.trim() ? reading.column.split(",").map((name) => name.trim()) : [],
    fold: items(reading.fold),
    tiles: items(reading.tiles),
    encoding: reading.encoding.trim() || null,
    keep_capitalized: reading.keepCapitalized,
  };
}

/** A list of version 1 may be in Windows-1252 without saying so, or in UTF-16 without its mark. */
async function withEncoding(list: OwnList): Promise<OwnList> {
  if (list.version !== 1) return list;
  const marked = async (file: Blob): Promise<Blob> => {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const zero = bytes.indexOf(0);
    if (zero < 0 || [0xfe, 0xff].includes(bytes[0]!)) return file;
    return new Blob([new Uint8Array(zero % 2 ? [0xff, 0xfe] : [0xfe, 0xff]), file]);
  };
  return {
    ...list,
    version: 2,
    reading: { ...list.reading, encoding: list.reading.encoding.trim() || "windows-1252" },
    answers: await marked(list.answers),
    guesses: list.guesses && (await marked(list.guesses)),
  };
}

/**
 * A list of version 2 was read by rules that guessed, and the engine finds the settings that give
 * the same words. If it cannot, the list stays as it is, and the form asks for them.
 */
async function withSettings(list: OwnList): Promise<OwnList> {
  const { id, answers, guesses } = list;
  const reading = { ...list.reading, column: items(list.reading.column).join(",") };
  const options = optionsOf({ ...list, reading });
  const setup = { key: `migrating ${id}`, options, answers, guesses, migrates: true };
  const about = await run(setup, { kind: "about" }).catch(() => null);
  if (!about) return list;
  const { length, column, fold } = about.migrated;
  const settings = { length, column: column.join(","), fold: fold.join(",") };
  return { ...list, version: 3, reading: { ...reading, ...settings } };
}

export interface OwnListStore {
  /** Undefined until it has been looked for. */
  own: OwnList | null | undefined;
  /** The one that was replaced or removed last, on this visit. */
  earlier: OwnList | null;
  /** Null removes it. This fails if the browser will not keep it, though it is used all the same. */
  keep: (list: OwnList | null) => Promise<void>;
}

const store = createStore("jottle", "lists");

async function storedList(): Promise<OwnList | null> {
  const stored = await get<OwnList>(OWN, store);
  if (!stored || stored.version >= 3) return stored ?? null;
  const list = await withSettings(await withEncoding(stored));
  // If the browser will not keep it, it is migrated again on the next visit.
  if (list.version === 3) await set(OWN, list, store).catch(() => {});
  return list;
}

/** The list is looked for once it `isWanted`. */
export function useOwnList(isWanted: boolean): OwnListStore {
  const [own, setOwn] = useState<OwnList | null>();
  const isLooking = isWanted && own === undefined;
  useEffect(() => {
    if (isLooking) storedList().then(setOwn, () => setOwn(null));
  }, [isLooking]);
  const [earlier, setEarlier] = useState<OwnList | null>(null);
  const keep = async (list: OwnList | null): Promise<void> => {
    try {
      await (list ? set(OWN, list, store) : del(OWN, store));
    } finally {
      setEarlier(own ?? null);
      setOwn(list);
    }
  };
  return { own, earlier, keep };
}
