/** The engine, as components use it. */

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Crash, recall, run } from "./client";
import type { Kind, Request, Result, Setup } from "./protocol";

export type Outcome<T> =
  | { state: "idle" | "cancelled" }
  | { state: "running"; share: number | null; isWaiting?: boolean; preview?: T }
  | { state: "failed"; message: string; canRetry: boolean }
  | { state: "done"; value: T };

export interface Work<T> {
  outcome: Outcome<T>;
  /** The result of this very request, once there is one. */
  value: T | null;
  /** That, or else the last result on the same setup, to show meanwhile. */
  latest: T | null;
  cancel: () => void;
  /** Starts it again, if it was cancelled or has failed. */
  retry: () => void;
}

/** Keeps the result of a request. Another request, or leaving the screen, cancels it. */
export function useWork<K extends Kind>(setup: Setup, request: Request<K> | null): Work<Result<K>> {
  type T = Result<K>;
  const [tries, setTries] = useState(0);
  const key = JSON.stringify([setup.key, request, tries]);
  const [known, setKnown] = useState<{ key: string; outcome: Outcome<T> } | null>(null);
  const [last, setLast] = useState<{ setup: string; value: T } | null>(null);
  const begun = useMemo((): Outcome<T> => {
    const value = request && recall(setup, request);
    if (value) return { state: "done", value };
    return request ? { state: "running", share: null } : { state: "idle" };
  }, [key]);
  const outcome = known?.key === key ? known.outcome : begun;
  const isCancelled = outcome.state === "cancelled";

  // The engine should not wait for the page to be painted.
  useLayoutEffect(() => {
    if (begun.state === "done") return setLast({ setup: setup.key, value: begun.value });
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
    const onWait = (isWaiting: boolean): void => tell({ state: "running", share: null, isWaiting });
    run(setup, request, { signal, onWait, onProgress, onPreview }).then(
      (value) => tell({ state: "done", value }),
      (error: Error) =>
        tell({ state: "failed", message: error.message, canRetry: error instanceof Crash }),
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
    retry: () => setTries(tries + Number(isCancelled || outcome.state === "failed")),
  };
}
