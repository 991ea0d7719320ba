// What the attempt's own thread and its watchdog's agree on.
import type { Ending } from "@awf/core";

/** Both threads look at the other this often. */
export const BEAT_MS = 250;

/** Indexes into the memory that they share. */
export const Slot = {
  /** Grows for as long as the attempt's event loop turns. */
  beats: 0,
  /** 1 while the terminal is in raw mode, in which Ctrl-C sends no signal. */
  rawTerminal: 1,
  /** 1 once the watchdog has had the terminal send that signal after all. */
  terminalChanged: 2,
  ignoresTerminal: 3,
} as const;

/** The key on `globalThis` of the function that takes `LastWords`. */
export const EXIT_HOOK = "awf.exitBlocked";

export interface LastWords {
  readonly code: number;
  /** Absent if it could not be recorded. */
  readonly ending?: Ending;
}

export interface Watched {
  readonly ref: string;
  readonly runRoot: string;
  readonly home: string;
  /** Of the attempt's process in the record. */
  readonly token: string;
  /** Someone is to be told of the run's ending. */
  readonly notifies: boolean;
}

/** Has the thread kill the process after `ms`, unless `loaded` holds 1 by then. */
export interface LoadLimit {
  readonly ms: number;
  readonly loaded: Int32Array;
}

/** Has the thread start to watch. It gets these once. */
export interface Orders extends Watched {
  readonly env: NodeJS.ProcessEnv;
  readonly slots: Int32Array;
}
