/** What passes between the page and its workers. `generated.ts` has the engine's own types. */

import type { PuzzleOptions, Request as AnyRequest, Results } from "./generated";

export const NOT_DOWNLOADED = "Part of the page did not download. Check your connection.";

/** The lists and the rules. */
export interface Setup {
  /** Setups with the same key are the same. */
  key: string;
  options: PuzzleOptions;
  /** The files that the options name. */
  answers?: Blob;
  guesses?: Blob;
  /** Whether to add the options that read them as an earlier version of the page did. */
  migrates?: boolean;
}

export type Kind = keyof Results;
export type Request<K extends Kind = Kind> = { kind: K } & AnyRequest;
export type Result<K extends Kind> = Results[K];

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
