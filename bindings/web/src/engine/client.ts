/** The page's side of the workers. */

import { NOT_DOWNLOADED } from "./protocol";
import type { FromWorker, Kind, Request, Result, Setup, ToWorker } from "./protocol";

/** Work that is no longer wanted gets this long to end by itself, which saves a new worker. */
const GRACE_MILLISECONDS = 150;

/** The engine itself failed, and the same request may succeed on another try. */
export class Crash extends Error {}

interface Watch<T> {
  signal?: AbortSignal;
  /** Is told whether other work has to end first. */
  onWait?: (isWaiting: boolean) => void;
  onProgress?: (share: number) => void;
  onPreview?: (preview: T) => void;
}

interface Job extends ToWorker, Watch<string> {
  resolve: (json: string) => void;
  reject: (error: Error) => void;
}

/**
 * A worker, and the requests that wait for it.
 *
 * A busy worker hears nothing, and shared memory needs headers that not every host sends. So work
 * is cancelled by ending the worker.
 */
class Queue {
  #worker: Worker | null = null;
  #running: Job | null = null;
  #waiting: Job[] = [];

  add(job: Job): void {
    job.signal?.addEventListener("abort", () => this.#cancel(job));
    if (this.#running?.signal?.aborted === false) job.onWait?.(true);
    this.#waiting.push(job);
    this.#startNext();
  }

  /** Starts the worker, if it is not running. */
  worker(): Worker {
    if (!this.#worker) {
      this.#worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
      this.#worker.onmessage = (event: MessageEvent<FromWorker>) => this.#hear(event.data);
      this.#worker.onerror = () => this.#hear({ type: "crash", message: NOT_DOWNLOADED });
    }
    return this.#worker;
  }

  #startNext(): void {
    if (this.#running) return;
    this.#running = this.#waiting.shift() ?? null;
    if (!this.#running) return;
    const { setup, request, onWait } = this.#running;
    onWait?.(false);
    this.worker().postMessage({ setup, request } satisfies ToWorker);
  }

  #hear(message: FromWorker): void {
    if (message.type === "progress") return this.#running?.onProgress?.(message.share);
    if (message.type === "preview") return this.#running?.onPreview?.(message.json);
    if (message.type === "result") this.#running?.resolve(message.json);
    else this.#running?.reject(new (message.type === "crash" ? Crash : Error)(message.message));
    if (message.type === "crash") this.#endWorker();
    this.#running = null;
    this.#startNext();
  }

  #cancel(job: Job): void {
    job.reject(new Error("cancelled"));
    this.#waiting = this.#waiting.filter((other) => other !== job);
    setTimeout(() => {
      if (this.#running !== job) return;
      this.#endWorker();
      this.#running = null;
      this.#startNext();
    }, GRACE_MILLISECONDS);
  }

  #endWorker(): void {
    this.#worker?.terminate();
    this.#worker = null;
  }
}

/** These make no search. They have a worker to themselves, so that a tap never waits for one. */
const QUICK_KINDS: Kind[] = ["about", "table", "draft", "jotto", "read"];
const quick = new Queue();
const slow = new Queue();

/** Lets both workers load the engine before they are needed. */
export function warmUp(): void {
  quick.worker();
  slow.worker();
}

/** Lets the worker for searches read the lists while the other does. */
export function prepareSearches(setup: Setup): void {
  const ignore = (): void => {};
  slow.add({ setup, request: { kind: "about" }, resolve: ignore, reject: ignore });
}

/** The last few results that took no search. A move is checked before it is made, and then shown at once. */
const recent = new Map<string, string>();
const MOST_RECENT = 20;

export function recall<K extends Kind>(setup: Setup, request: Request<K>): Result<K> | null {
  return JSON.parse(recent.get(JSON.stringify([setup.key, request])) ?? "null") as Result<K> | null;
}

/** Fails with an error whose message is for the user. */
export async function run<K extends Kind>(
  setup: Setup,
  request: Request<K>,
  watch: Watch<Result<K>> = {},
): Promise<Result<K>> {
  const parse = (json: string): Result<K> => JSON.parse(json) as Result<K>;
  const onPreview = (json: string): void => watch.onPreview?.(parse(json));
  const queue = QUICK_KINDS.includes(request.kind) ? quick : slow;
  const json = await new Promise<string>((resolve, reject) => {
    queue.add({ setup, request, ...watch, onPreview, resolve, reject });
  });
  if (queue === quick) recent.set(JSON.stringify([setup.key, request]), json);
  if (recent.size > MOST_RECENT) recent.delete(recent.keys().next().value!);
  return parse(json);
}
