/** The games that the page serves, and the word lists that some of them have a choice of. */

import type { Lists, PuzzleOptions } from "../engine/generated";

export const SCREENS = { help: "Help me", review: "Review", jotto: "Jotto", explore: "Explore" };
export type Screen = keyof typeof SCREENS;

export interface Game {
  title: string;
  /** What tells it from the others, in a few words. */
  about: string;
  group: "One word" | "Several boards" | "Numbers and codes";
  options: PuzzleOptions;
  /** The first is where the picker goes from a screen that does not serve the game. */
  screens: Screen[];
  /** What a guess is called. */
  noun: string;
  /** The list that it starts with, if the player has a choice. */
  list?: Lists;
  /** If a reply is two counts and not colours, their names. */
  counters?: [string, string];
  hasPegs?: boolean;
  /** Whether guesses are typed on keys of the page's own. */
  hasKeys?: boolean;
  hasHardMode?: boolean;
}

const wordle: Game = {
  title: "Wordle",
  about: "One word, six guesses",
  group: "One word",
  options: {},
  screens: ["help", "review", "explore"],
  noun: "word",
  list: "nyt-extended",
  hasHardMode: true,
};

function onBoards(title: string, boards: number): Game {
  return {
    ...wordle,
    title,
    about: `${boards} words at once`,
    group: "Several boards",
    options: { boards },
    screens: ["help"],
    hasHardMode: false,
  };
}

function inNumbers(title: string, about: string, lists: Lists, noun: string): Game {
  const group = "Numbers and codes";
  return {
    ...wordle,
    title,
    about,
    group,
    options: { lists },
    noun,
    list: undefined,
    hasKeys: true,
  };
}

const mastermind: Game = {
  title: "Mastermind",
  about: "A code of coloured pegs",
  group: "Numbers and codes",
  options: { game: "mastermind" },
  screens: ["help"],
  noun: "code",
  counters: ["Right place", "Wrong place"],
  hasPegs: true,
  hasKeys: true,
};

const BY_NAME = {
  wordle,
  absurdle: {
    ...wordle,
    title: "Absurdle",
    about: "A host that dodges",
    options: { game: "absurdle" },
    screens: ["help"],
    list: "original",
  },
  word500: {
    ...wordle,
    title: "Word500",
    about: "Counts, not colours",
    options: { game: "word500" },
    screens: ["help"],
    counters: ["Green", "Yellow"],
    hasHardMode: false,
  },
  jotto: {
    ...wordle,
    title: "Jotto",
    about: "Play against jottle",
    options: { game: "jotto" },
    screens: ["jotto"],
    list: "nyt",
    hasHardMode: false,
  },
  dordle: onBoards("Dordle", 2),
  quordle: onBoards("Quordle", 4),
  octordle: onBoards("Octordle", 8),
  sedecordle: onBoards("Sedecordle", 16),
  duotrigordle: onBoards("Duotrigordle", 32),
  mastermind,
  "bulls-and-cows": {
    ...mastermind,
    title: "Bulls and Cows",
    about: "Four different digits",
    options: { game: "bulls-and-cows" },
    counters: ["Bulls", "Cows"],
  },
  nerdle: inNumbers("Nerdle", "A sum of eight symbols", "nerdle", "sum"),
  "mini-nerdle": inNumbers("Mini Nerdle", "A sum of six symbols", "mini-nerdle", "sum"),
  primel: inNumbers("Primel", "A prime of five digits", "primel", "prime"),
} satisfies Record<string, Game>;

export type GameName = keyof typeof BY_NAME;
export const GAMES: Record<GameName, Game> = BY_NAME;

export const OWN = "own";

export const LISTS: Record<string, string> = {
  "nyt-extended": "Today’s likely answers",
  nyt: "The answers of 2022",
  original: "The original answers",
  isograms: "No repeated letters",
  [OWN]: "My own list",
};

/** Mastermind's pegs and colours. */
export const SIZES: Record<string, string> = {
  "4x6": "4 pegs, 6 colours",
  "4x7": "4 pegs, 7 colours",
  "4x8": "4 pegs, 8 colours",
  "4x10": "4 pegs, 10 colours",
  "5x6": "5 pegs, 6 colours",
};
