/** Written by bindings/types/write, from the Rust types. Do not edit it. */

export type PuzzleOptions = {
  game?: Game | null;
  boards?: number | null;
  target?: string | null;
  replies?: string | null;
  mode?: Mode | null;
  max_guesses?: Cap | null;
  ties?: Ties | null;
  lists?: Lists | null;
  usual_lists?: Lists | null;
  answers?: Source | null;
  guesses?: Source | null;
  exclude?: Source[];
  frequencies?: Source2 | null;
  weights?: Source2 | null;
  weigh_missing?: boolean;
  length?: number | null;
  colors?: string | null;
  distinct?: boolean;
  column?: string[];
  fold?: string[];
  tiles?: string[];
  encoding?: string | null;
  keep_capitalized?: boolean;
  threads?: number | null;
  memory?: Size | null;
  simd?: SimdLevel | null;
  cache_dir?: string | null;
  cache_limit?: Size | null;
  no_cache?: boolean;
};

export type Game = "wordle" | "jotto" | "mastermind" | "bulls-and-cows" | "word500" | "absurdle";

export type Mode = "normal" | "hard" | "strict";

export type Cap = string;

export type Ties = "alphabetical" | "common";

export type Lists =
  "original" | "nyt" | "nyt-extended" | "isograms" | "nerdle" | "mini-nerdle" | "primel";

export type Source =
  | { name: string }
  | { path: string }
  | { contents: { name: string; bytes: string } }
  | { items: string[] };

export type Source2 =
  | { name: string }
  | { path: string }
  | { contents: { name: string; bytes: string } }
  | { items: [string, number][] };

export type Size = string;

export type SimdLevel = string;

export type Request =
  | { kind: "about" }
  | { kind: "board"; clues: string[] }
  | { kind: "draft"; clues: string[]; word: string }
  | { kind: "advise"; clues: string[] }
  | { kind: "ponder"; clues: string[] }
  | { kind: "prove"; clues: string[] }
  | ({ kind: "jotto" } & JottoGame)
  | ({ kind: "jottoGuess" } & JottoGame)
  | ({ kind: "review" } & ReviewRequest)
  | ({ kind: "sheet" } & SheetRequest)
  | ({ kind: "solve" } & SolveRequest)
  | ({ kind: "sweep" } & SweepRequest);

export type JottoGame = { seed: string; plays: boolean; opponent?: string | null; moves: string[] };

export type ReviewRequest = { clues?: string[]; pasted?: string | null; answer?: string | null };

export type TimeLimit = string;

export type SheetRequest = {
  word?: string;
  clues?: string[];
  pasted?: string | null;
  beam?: number | null;
  time_limit?: TimeLimit | null;
};

export type Objective = "total" | "worst" | "losses";

export type TreeOutput = "result" | { file: string };

export type Shard = string;

export type SolveRequest = {
  clues?: string[];
  pasted?: string | null;
  guess?: string[];
  opening?: string[];
  fixed?: number | null;
  top?: number | null;
  all?: boolean;
  minimize?: Objective;
  tree?: TreeOutput | null;
  certificate?: string | null;
  histogram?: boolean;
  beam?: number | null;
  time_limit?: TimeLimit | null;
  journal?: string | null;
  shard?: Shard | null;
  bound?: number | null;
};

export type NamedSecrets = { name: string; words: Source };

export type SweepRequest = {
  strategy?: string[];
  aliases?: [string, string][];
  secrets?: NamedSecrets[];
  opening?: string[];
  openers?: string[];
  runs?: number | null;
  games?: string | null;
  tree?: TreeOutput | null;
  report?: string | null;
  seed?: number | null;
  nth_letter?: number | null;
  bands?: number | null;
  weight?: number | null;
  beam?: number | null;
  time_limit?: TimeLimit | null;
};

export type Results = {
  about: About;
  board: Board;
  draft: Faces;
  advise: Advice;
  ponder: Advice;
  prove: Advice;
  jotto: JottoTable;
  jottoGuess: string;
  review: Review;
  sheet: Sheet;
  solve: SolveResult;
  sweep: SweepResult;
};

export type About = {
  answers: number;
  guesses: number;
  length: number;
  notes: string[];
  houseRules: string | null;
  strategies: [StrategyName, string][];
  migrated: Migrated;
};

export type StrategyName =
  | "entropy"
  | "minimax"
  | "expected-size"
  | "most-parts"
  | "weighted-entropy"
  | "word-frequency"
  | "letter-position"
  | "letter-frequency"
  | "distinct-letters"
  | "blend"
  | "killer"
  | "random"
  | "optimal";

export type Migrated = { length: number | null; column: string[]; fold: string[] };

export type Board = {
  rows: BoardRow[];
  isFound: boolean;
  guessesLeft: number | null;
  left: number;
  words: string[];
  widerList: string | null;
  slips: BoardRow[];
};

export type BoardRow = { word: string; reply: string; tiles: BoardTile[] };

export type BoardTile = { face: string; colour: Tile | null };

export type Tile = "grey" | "yellow" | "green";

export type Faces = { word: string; faces: string[] };

export type Advice = {
  basis: Basis;
  guesses: Suggestion[];
  familiar: Suggestion | null;
  caveat: string | null;
  canPonder: boolean;
};

export type Basis =
  "proven" | "bestFound" | "onlyWord" | "onlyLikelyWord" | "noSureWin" | "noSureWinFound" | "quick";

export type Suggestion = {
  word: string;
  canWin: boolean;
  mean: number | null;
  total: number | null;
  exact: boolean;
};

export type JottoTable = {
  stage: JottoStage;
  player: JottoPlayer | null;
  opponent: JottoOpponent | null;
};

export type JottoStage = "yours" | "theirs" | "won" | "drawn" | "lost" | "resigned";

export type JottoPlayer = {
  rows: BoardRow[];
  paper: [string, Mark][];
  secret: string | null;
  canReveal: boolean;
};

export type Mark = "in" | "out" | "open";

export type JottoOpponent = { board: Board; asked: Faces | null; scoresItself: boolean };

export type Review = { report: ReviewResult; rows: BoardRow[]; notes: string[] };

export type ReviewResult = {
  turns: Turn[];
  solved: boolean;
  outcome: GameOutcome;
  guesses: number;
  optimal_mean: number | null;
  loss: number | null;
  luck: number | null;
  exact: boolean;
  puzzle: PuzzleSummary;
  weight?: number | null;
  list: string;
  cap_lifted: boolean;
  risky_turn: number | null;
  skill_score: number | null;
  luck_score: number | null;
  perfect_game: string[] | null;
  share: string;
  summary: string[];
};

export type Turn = {
  word: string;
  reply: string;
  candidates: number;
  best: string | null;
  loss: number | null;
  luck: number | null;
  risk: number;
  safest: string | null;
  verdict: string;
  exact: boolean;
  left: number;
  words_left: string[] | null;
  skill_score: number | null;
  luck_score: number | null;
  cap_lifted: boolean;
  invalid?: string | null;
};

export type GameOutcome = "won" | "lost" | "unfinished";

export type PuzzleSummary = {
  game: string;
  mode: string;
  max_guesses: number | null;
  answers: number;
  guesses: number;
  weights_fingerprint?: string | null;
  boards?: number | null;
  target?: string | null;
};

export type Sheet = { report: SheetResult; rows: BoardRow[] };

export type SheetResult = {
  word: string;
  candidates: number;
  total: number | null;
  mean: number | null;
  proven: boolean;
  replies: SheetRow[];
  puzzle: PuzzleSummary;
  reason?: Reason | null;
  conditions?: Condition[];
  weight?: number | null;
};

export type SheetRow = {
  reply: string;
  candidates: number;
  best: string | null;
  total: number | null;
  mean: number | null;
  status: Status;
  words?: string[] | null;
};

export type Status = "exact" | "at-least" | "at-most" | "impossible" | "unknown";

export type Reason = "interrupted" | "time-limit" | "node-limit" | "beam" | "shard" | "bound";

export type Condition =
  "named-guesses" | "after-opening" | "fixed-pair" | "all-answers" | "cap-lifted" | "answers-only";

export type SolveResult = {
  candidates: number | number[];
  proven: boolean;
  lower_bound: number | null;
  guesses: SolvedGuess[];
  puzzle: PuzzleSummary;
  reason?: Reason | null;
  conditions?: Condition[];
  weight?: number | null;
  fallback?: FallbackGuess | null;
  lost?: string[];
  histogram?: Record<string, number>;
  weighted_histogram?: Record<string, number> | null;
  rerun?: string[];
  ways?: number | null;
  line?: string[] | null;
  replies?: string[] | null;
};

export type SolvedGuess = {
  word: string;
  total: number | null;
  mean: number | null;
  status: Status;
  worst?: number | null;
  losses?: number | null;
  win_rate?: number | null;
  opening?: string[] | null;
};

export type FallbackGuess = { word: string; losses: number; win_rate: number };

export type SweepResult = {
  results: Trial[];
  opening: string[];
  seed: number;
  puzzle: PuzzleSummary;
  unfinished?: string[];
  weight?: number | null;
};

export type Trial = {
  strategy: string;
  secrets: string;
  games: number;
  wins: number;
  total: number;
  mean: number;
  worst: number;
  histogram: Record<string, number>;
  weighted_histogram?: Record<string, number> | null;
  weight?: number | null;
  win_rate: number;
  proven?: boolean | null;
  nth_letter?: number | null;
  win_rate_sd?: number;
  mean_sd?: number;
  runs?: Run[];
  reason?: Reason | null;
  conditions?: Condition[];
  opener?: string | null;
  board_mean?: number | null;
  standard_error?: number | null;
};

export type Run = {
  seed: number;
  nth_letter?: number | null;
  games: number;
  wins: number;
  total: number;
  mean: number;
  worst: number;
  histogram: Record<string, number>;
  weighted_histogram?: Record<string, number> | null;
  weight?: number | null;
  win_rate: number;
};
