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
  | { kind: "table"; rows: string[] }
  | { kind: "draft"; rows: string[]; word: string }
  | { kind: "advise"; rows: string[] }
  | { kind: "ponder"; rows: string[] }
  | { kind: "prove"; rows: string[] }
  | ({ kind: "jotto" } & JottoRequest)
  | ({ kind: "jottoGuess" } & JottoRequest)
  | ({ kind: "read" } & ReviewForm)
  | { kind: "review"; games: PlayedGame[] }
  | ({ kind: "sheet" } & SheetRequest)
  | ({ kind: "sweep" } & SweepRequest);

export type JottoGame = {
  seed: string;
  plays: boolean;
  opponent: string;
  guesses: string[];
  lettersIn: string[];
  lettersOut: string[];
  hasRevealed: boolean;
  hasResigned: boolean;
  rows: string[];
  asked: string;
};

export type JottoRequest = { game: JottoGame; secret?: string | null; moves: string[] };

export type ReviewForm = { guesses: string; grid: string; answer: string };

export type PlayedGame = {
  clues: string[];
  answer: string | null;
  wins_next: boolean;
  is_starred: boolean;
};

export type TimeLimit = string;

export type SheetRequest = {
  word?: string;
  clues?: string[];
  pasted?: string | null;
  beam?: number | null;
  time_limit?: TimeLimit | null;
};

export type NamedSecrets = { name: string; words: Source };

export type TreeOutput = "result" | { file: string };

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
  table: Table;
  draft: Guess;
  advise: Advice;
  ponder: Advice;
  prove: Advice;
  jotto: JottoTable;
  jottoGuess: string;
  read: Reading;
  review: Reviews;
  sheet: Sheet;
  sweep: SweepResult;
};

export type About = {
  answers: number;
  guesses: number;
  length: number;
  cap: number | null;
  symbols: string[];
  canProve: boolean;
  fingerprint: string;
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

export type Table = { rows: Row[]; boards: Board[]; flaw: Flaw | null };

export type Row = { guess: Guess; replies: (string | null)[] };

export type Guess = { word: string; faces: string[]; expected: string | null };

export type Board = {
  turns: number;
  isWon: boolean;
  left: number;
  words: string[];
  widerList: string | null;
  slips: [number, string][];
};

export type Flaw = { row: number; reason: string; isOfMode: boolean };

export type Advice = {
  basis: Basis;
  guesses: Suggestion[];
  familiar: Suggestion | null;
  caveat: string | null;
  line: BoardRow[];
  canPonder: boolean;
};

export type Basis =
  "proven" | "bestFound" | "onlyWord" | "onlyLikelyWord" | "noSureWin" | "noSureWinFound" | "quick";

export type Suggestion = {
  guess: Guess;
  mean: number | null;
  total: number | null;
  exact: boolean;
};

export type BoardRow = { word: string; reply: string; tiles: BoardTile[] };

export type BoardTile = { face: string; colour: Tile | null };

export type Tile = "grey" | "yellow" | "green";

export type JottoTable = {
  game: JottoGame;
  stage: JottoStage;
  player: JottoPlayer | null;
  opponent: JottoOpponent | null;
};

export type JottoStage = "yours" | "theirs" | "won" | "drawn" | "lost" | "resigned";

export type JottoPlayer = { rows: BoardRow[]; paper: [string, Mark][]; secret: string | null };

export type Mark = "in" | "out" | "open";

export type JottoOpponent = {
  rows: BoardRow[];
  board: Board;
  asked: Guess | null;
  scoresItself: boolean;
};

export type Reading = { games: PlayedGame[]; unread: Unread[] };

export type Unread = { line: number; reason: string };

export type Reviews = { games: Review[]; summary: GamesSummary | null; notes: string[] };

export type Review = { report: ReviewResult; rows: BoardRow[] };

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

export type GamesSummary = {
  games: number;
  wins: number;
  unfinished: number;
  win_rate: number;
  mean: number | null;
  histogram: Record<string, number>;
  optimal_mean: number | null;
  loss: number | null;
  luck: number | null;
  opener_loss: number | null;
  invalid: number;
  exact: boolean;
  turns: TurnSummary[];
  openers: OpenerSummary[];
  mistakes: Mistake[];
};

export type TurnSummary = {
  turn: number;
  games: number;
  loss: number | null;
  luck: number | null;
  skill_score: number | null;
};

export type OpenerSummary = { word: string; games: number; loss: number | null };

export type Mistake = {
  line: number;
  turn: number;
  word: string;
  candidates: number;
  better: string | null;
  loss: number;
  risk: number;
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
