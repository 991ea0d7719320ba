// What the main thread and the watchdog's thread share.
import type { Ending } from "@awf/core";

/** The main thread beats this often, and the watchdog checks as often. */
export const BEAT_MS = 250;

/** Indexes into the threads' shared memory. */
export const Slot = {
  /** A counter that rises for as long as the main thread's event loop runs. */
  beats: 0,
  /** 1 while the terminal is in raw mode, in which Ctrl-C sends no signal. */
  rawTerminal: 1,
  /** 1 once the watchdog has changed the terminal's mode, so that Ctrl-C sends its signal again. */
  terminalChanged: 2,
  ignoresTerminal: 3,
} as const;

/** The key on `globalThis` of the function that takes a `ForcedExit`. */
export const EXIT_HOOK = "awf.exitBlocked";

export interface ForcedExit {
  readonly code: number;
  /** Absent if the ending could not be recorded. */
  readonly ending?: Ending;
}

export interface Watched {
  readonly ref: string;
  readonly runRoot: string;
  readonly home: string;
  /** The token that identifies the attempt's process in the record. */
  readonly token: string;
  /** Whether the configuration has notification targets. */
  readonly notifies: boolean;
}

/** Has the thread kill the process after `ms`, unless `loaded` holds 1 by then. */
export interface LoadLimit {
  readonly ms: number;
  readonly loaded: Int32Array;
}

/** The message that starts the watching. The thread gets it once. */
export interface StartWatching extends Watched {
  readonly env: NodeJS.ProcessEnv;
  readonly slots: Int32Array;
}
