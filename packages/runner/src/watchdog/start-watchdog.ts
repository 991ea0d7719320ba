import { closeSync } from "node:fs";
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
import { watchdogThread } from "./thread.ts";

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

/**
 * Kills this process and its group once the process is `limitMs` old, unless the returned function
 * is called first. The watchdog's thread does it, since the user's code may block the event loop.
 */
export function limitLoading(limitMs: number = loadLimitMs()): () => void {
  const loaded = new Int32Array(new SharedArrayBuffer(4));
  const limit: LoadLimit = { ms: limitMs - process.uptime() * 1000, loaded };
  watchdogThread().worker?.postMessage(limit);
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
    const { worker, listening } = watchdogThread();
    const message: StartWatching = { ...watched, slots, env: { ...process.env } };
    worker?.postMessage(message);
    // An earlier signal would be lost if the workflow's first line blocks.
    await listening;
  } catch (error) {
    options.warn(`Only kill -9 can end this run if its code blocks: ${messageOf(error)}`);
  }
  return beat;
}
