/** Runs the engine off the page's thread. It is sent one request at a time. */

import init, { Engine } from "../generated/jottle_web";
import wasmUrl from "../generated/jottle_web_bg.wasm?url";
import { NOT_DOWNLOADED, type FromWorker, type Setup, type ToWorker } from "./protocol";

const PROGRESS_MILLISECONDS = 100;

/** Why the engine could not be loaded, if it could not. */
const failure = load();
let current: { key: string; engine: Engine } | null = null;
let lastProgress = 0;

async function load(): Promise<string | null> {
  if (typeof WebAssembly === "undefined") {
    return (
      "This page needs WebAssembly, which this browser has turned off. On an Apple device in " +
      "Lockdown Mode, exclude this site in its website settings."
    );
  }
  try {
    await init({ module_or_path: wasmUrl });
    return null;
  } catch (error) {
    const isTooOld = error instanceof WebAssembly.CompileError;
    return isTooOld ? "This page needs a browser of 2024 or later." : NOT_DOWNLOADED;
  }
}

function send(message: FromWorker): void {
  postMessage(message);
}

function reportProgress(share: number): void {
  if (performance.now() - lastProgress < PROGRESS_MILLISECONDS) return;
  lastProgress = performance.now();
  send({ type: "progress", share });
}

function reportPreview(json: string): void {
  send({ type: "preview", json });
}

// The engine calls these.
Object.assign(globalThis, { reportProgress, reportPreview });

async function bytesOf(file?: Blob): Promise<Uint8Array | undefined> {
  return file && new Uint8Array(await file.arrayBuffer());
}

async function engineFor({ key, options, answers, guesses, migrates }: Setup): Promise<Engine> {
  if (current?.key !== key) {
    current?.engine.free();
    current = null;
    const files = [await bytesOf(answers), await bytesOf(guesses)] as const;
    current = { key, engine: new Engine(JSON.stringify(options), ...files, migrates ?? false) };
  }
  return current.engine;
}

async function answer({ setup, request }: ToWorker): Promise<FromWorker> {
  const message = await failure;
  if (message) return { type: "crash", message };
  try {
    return { type: "result", json: (await engineFor(setup)).run(JSON.stringify(request)) };
  } catch (error) {
    if (typeof error === "string") return { type: "refusal", message: error };
    return { type: "crash", message: "The search stopped, perhaps for lack of memory." };
  }
}

onmessage = (event: MessageEvent<ToWorker>) => void answer(event.data).then(send);
