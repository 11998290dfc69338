/** The engine, as components use it. */

import { useLayoutEffect, useState } from "preact/hooks";
import { run } from "./client";
import type { Kind, Request, Result, Setup } from "./protocol";

export type Outcome<T> =
  | { state: "idle" | "cancelled" }
  | { state: "running"; share: number | null; preview?: T }
  | { state: "failed"; message: string }
  | { state: "done"; value: T };

export interface Work<T> {
  outcome: Outcome<T>;
  /** The result of this very request, once there is one. */
  value: T | null;
  /** That, or else the last result on the same setup, to show meanwhile. */
  latest: T | null;
  cancel: () => void;
  /** Starts it again, if it was cancelled. */
  retry: () => void;
}

/** Keeps the result of a request. Another request, or leaving the screen, cancels it. */
export function useWork<K extends Kind>(setup: Setup, request: Request<K> | null): Work<Result<K>> {
  type T = Result<K>;
  const [tries, setTries] = useState(0);
  const key = JSON.stringify([setup.key, request, tries]);
  const [known, setKnown] = useState<{ key: string; outcome: Outcome<T> } | null>(null);
  const [last, setLast] = useState<{ setup: string; value: T } | null>(null);
  const begun: Outcome<T> = request ? { state: "running", share: null } : { state: "idle" };
  const outcome = known?.key === key ? known.outcome : begun;
  const isCancelled = outcome.state === "cancelled";

  // The engine should not wait for the page to be painted.
  useLayoutEffect(() => {
    if (!request || isCancelled) return;
    const controller = new AbortController();
    const { signal } = controller;
    const tell = (outcome: Outcome<T>): void => {
      if (signal.aborted) return;
      setKnown({ key, outcome });
      if (outcome.state === "done") setLast({ setup: setup.key, value: outcome.value });
    };
    const onProgress = (share: number): void => tell({ state: "running", share });
    const onPreview = (preview: T): void => tell({ state: "running", share: null, preview });
    run(setup, request, { signal, onProgress, onPreview }).then(
      (value) => tell({ state: "done", value }),
      (error: Error) => tell({ state: "failed", message: error.message }),
    );
    return () => controller.abort();
  }, [key, isCancelled]);

  const isWaiting = outcome.state === "running" && last?.setup === setup.key;
  const value = outcome.state === "done" ? outcome.value : null;
  return {
    outcome,
    value,
    latest: isWaiting ? last.value : value,
    cancel: () => setKnown({ key, outcome: { state: "cancelled" } }),
    retry: () => setTries(tries + Number(isCancelled)),
  };
}
