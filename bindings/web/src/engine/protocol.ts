/** What the page asks of the engine, and what comes back. `engine/src` has the other side. */

/** The lists and the rules. */
export interface Setup {
  /** Setups with the same key are the same. */
  key: string;
  settings: {
    lists: string | null;
    game: "wordle" | "jotto";
    mode: "normal" | "hard";
    own: Reading | null;
  };
  answers?: Blob;
  guesses?: Blob;
}

/** How to read files of one's own. An empty string leaves that to the reader. */
export interface Reading {
  answersName: string;
  guessesName: string;
  length: number | null;
  column: string;
  fold: string;
  tiles: string;
  encoding: string;
  keepCapitalized: boolean;
}

interface Calls {
  about: [object, About];
  board: [{ clues: string[] }, Board];
  draft: [{ clues: string[]; word: string }, Faces];
  advise: [{ clues: string[] }, Advice];
  ponder: [{ clues: string[] }, Advice];
  prove: [{ clues: string[] }, Advice];
  review: [{ guesses: string; grid: string; answer: string }, Review];
  jotto: [JottoGame, JottoTable];
  jottoGuess: [JottoGame, string];
  sheet: [{ word: string }, Sheet];
  sweep: [{ strategies: string[]; opening: string[] }, Sweep];
}

export type Kind = keyof Calls;
export type Request<K extends Kind = Kind> = { kind: K } & Calls[K][0];
export type Result<K extends Kind> = Calls[K][1];

export interface ToWorker {
  setup: Setup;
  request: Request;
}

export type FromWorker =
  | { type: "progress"; share: number }
  /** A result that is true, but not yet whole. */
  | { type: "preview"; json: string }
  | { type: "result"; json: string }
  /** After a crash, the worker is of no further use. */
  | { type: "refusal" | "crash"; message: string };

export interface About {
  answers: number;
  guesses: number;
  length: number;
  notes: string[];
  houseRules: string | null;
  strategies: [name: string, rule: string][];
}

export type Colour = "grey" | "yellow" | "green";

export interface Row {
  word: string;
  reply: string;
  tiles: { face: string; colour: Colour | null }[];
}

export interface Faces {
  word: string;
  faces: string[];
}

export interface Board {
  rows: Row[];
  isFound: boolean;
  guessesLeft: number | null;
  left: number;
  words: string[];
  widerList: string | null;
  slips: Row[];
}

export type Grade = "proven" | "bestFound" | "quick" | "onlyWord" | "noSureWin" | "noSureWinFound";

export interface Advice {
  grade: Grade;
  guesses: Suggestion[];
  familiar: Suggestion | null;
  canPonder: boolean;
}

export interface Suggestion {
  word: string;
  canWin: boolean;
  mean: number | null;
  total: number | null;
  exact: boolean;
}

/** A `report` is the command line's JSON. Only the fields that the page shows are listed. */
export interface Review {
  report: {
    turns: Turn[];
    solved: boolean;
    skill_score: number | null;
    luck_score: number | null;
    share: string;
  };
  rows: Row[];
  summary: string[];
  notes: string[];
}

export interface Turn {
  word: string;
  candidates: number;
  left: number;
  words_left: string[] | null;
  best: string | null;
  loss: number | null;
  luck: number | null;
  exact: boolean;
  skill_score: number | null;
  luck_score: number | null;
}

export interface Sheet {
  report: {
    word: string;
    candidates: number;
    total: number | null;
    mean: number | null;
    replies: { candidates: number; best: string | null; mean: number | null }[];
  };
  rows: Row[];
}

export interface Sweep {
  results: Trial[];
  opening: string[];
  puzzle: { max_guesses: number };
}

export interface Trial {
  strategy: string;
  games: number;
  wins: number;
  total: number;
  mean: number;
  histogram: Record<string, number>;
}

export interface JottoGame {
  seed: string;
  plays: boolean;
  opponent: string | null;
  moves: string[];
}

export type Mark = "open" | "in" | "out";

export interface JottoTable {
  stage: "yours" | "theirs" | "won" | "drawn" | "lost" | "resigned";
  player: JottoPlayer | null;
  opponent: JottoOpponent | null;
}

export interface JottoPlayer {
  rows: Row[];
  paper: [letter: string, mark: Mark][];
  secret: string | null;
  canReveal: boolean;
}

export interface JottoOpponent {
  board: Board;
  asked: Faces | null;
  scoresItself: boolean;
}
