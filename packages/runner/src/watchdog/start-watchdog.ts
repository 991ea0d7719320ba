import { once } from "node:events";
import { closeSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { loadLimitMs } from "@awf/client/internal";
import { type Ending, messageOf } from "@awf/core";
import { exitProcess } from "../hosting/process-exit.ts";
import {
  BEAT_MS,
  EXIT_HOOK,
  type ForcedExit,
  type LoadLimit,
  Slot,
  type StartWatching,
  type Watched,
} from "./shared.ts";

/** An entry of its own in each bundle that holds this file. */
const THREAD = new URL("./watchdog-thread.js", import.meta.url);

export interface WatchdogOptions {
  /** A view may put the terminal in raw mode. */
  readonly interactive: boolean;
  outlivesTerminal(): boolean;
  warn(message: string): void;
  /**
   * Called in the middle of the code that blocks, which is on the stack of `where`. The process
   * exits as soon as this returns.
   */
  onForcedEnd(ending: Ending | undefined, where: Error): void;
}

interface Thread {
  readonly worker: Worker | undefined;
  /** Resolves once the thread has started to watch, and receives signals. */
  readonly listening: Promise<void>;
}

let thread: Thread | undefined;

/** Lets the thread boot while the workflow loads, so that `startWatchdog` need not wait for it. */
export function prepareWatchdog(): void {
  thread ??= startThread();
}

/**
 * Kills this process and its group once the process is `limitMs` old, unless the returned function
 * is called first. The watchdog's thread does it, since the user's code may block the event loop.
 */
export function limitLoading(limitMs: number = loadLimitMs()): () => void {
  const loaded = new Int32Array(new SharedArrayBuffer(4));
  const limit: LoadLimit = { ms: limitMs - process.uptime() * 1000, loaded };
  thread ??= startThread();
  thread.worker?.postMessage(limit);
  return () => void Atomics.store(loaded, 0, 1);
}

/**
 * Starts the watchdog, which ends the attempt if it should end while the workflow's code blocks the
 * main thread. Call the returned function after taking over the terminal.
 */
export async function startWatchdog(
  watched: Watched,
  options: WatchdogOptions,
): Promise<() => void> {
  const slots = new Int32Array(new SharedArrayBuffer(4 * Object.keys(Slot).length));
  const beat = (): void => {
    const raw = options.interactive && process.stdin.isRaw;
    Atomics.add(slots, Slot.beats, 1);
    Atomics.store(slots, Slot.rawTerminal, Number(raw));
    Atomics.store(slots, Slot.ignoresTerminal, Number(options.outlivesTerminal()));
    if (Atomics.exchange(slots, Slot.terminalChanged, 0) && raw)
      process.stdin.setRawMode(false).setRawMode(true);
  };
  setInterval(beat, BEAT_MS).unref();

  Reflect.set(globalThis, Symbol.for(EXIT_HOOK), ({ code, ending }: ForcedExit) => {
    try {
      options.onForcedEnd(ending, new Error("blocked"));
    } finally {
      // Otherwise Node would print a line about the debugger, through which the watchdog called
      // this.
      process.on("exit", () => closeSync(2));
      exitProcess(code);
    }
  });

  try {
    thread ??= startThread();
    const { worker, listening } = thread;
    const message: StartWatching = { ...watched, slots, env: { ...process.env } };
    worker?.postMessage(message);
    // An earlier signal would be lost if the workflow's first line blocks.
    await listening;
  } catch (error) {
    options.warn(`Only kill -9 can end this run if its code blocks: ${messageOf(error)}`);
  }
  return beat;
}

function startThread(): Thread {
  let worker: Worker | undefined;
  const listening = (async () => {
    // The flags are for `hearSignals`. The empty environment keeps out NODE_OPTIONS' loaders.
    const execArgv = ["--expose-internals", "--no-warnings"];
    worker = new Worker(THREAD, { execArgv, env: {}, stdout: true });
    worker.on("error", () => undefined).unref();
    await once(worker, "message");
  })();
  listening.catch(() => undefined);
  return { worker, listening };
}
