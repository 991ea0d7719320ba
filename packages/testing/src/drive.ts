import { performance } from "node:perf_hooks";
import { setImmediate, setTimeout } from "node:timers/promises";
import type { RealWork } from "./real-work.ts";
import type { VirtualClock } from "./virtual-clock.ts";

/** How long code may wait with no real work open, before it counts as stuck. */
const QUIET_MS = 1000;
/** The most that one poll adds to that wait. A longer gap means that the process was blocked. */
const LONGEST_POLL_MS = 50;
/** How long code may wait with real work open, such as an interval that was never cleared. */
const BUSY_MS = 600_000;
/** How many timers may fire with no progress, before that counts as an endless loop. */
const MOST_IDLE_TIMERS = 20_000;

export interface Driven {
  readonly clock: VirtualClock;
  readonly realWork: RealWork;
  readonly ended: Promise<unknown>;
  /**
   * Whether the user's code is doing real work, during which the virtual clock must stand still.
   */
  inCode(): boolean;
  /** Changes whenever the run does. */
  progress(): number;
  /**
   * Called before the clock jumps to the next timer. Return true to have done something instead.
   */
  onWait?(): boolean;
  /** Called when the run cannot get any further. This must make the run end. */
  onStuck(how: "stall" | "loop"): Promise<void>;
}

/** Moves the virtual clock on whenever everything else is waiting, until the run has ended. */
export async function drive(driven: Driven): Promise<void> {
  const { clock, realWork, inCode, progress, onWait, onStuck } = driven;
  let over = false;
  const finished = driven.ended.then(() => {
    over = true;
  });
  let quiet = { progress: -1, since: 0, waitedMs: 0, timers: 0 };
  let lastPoll = performance.now();

  while (!over) {
    // Whatever could run on promises alone has run by the next turn of the event loop.
    await setImmediate();
    const now = performance.now();
    quiet.waitedMs += Math.min(now - lastPoll, LONGEST_POLL_MS);
    lastPoll = now;
    if (quiet.progress !== progress())
      quiet = { progress: progress(), since: now, waitedMs: 0, timers: 0 };
    if (over) break;

    if (clock.fireNext(clock.now())) {
      if (++quiet.timers === MOST_IDLE_TIMERS) await onStuck("loop");
    } else if (inCode() && quiet.waitedMs < QUIET_MS && now - quiet.since < BUSY_MS) {
      await realWork.ignore(() => setTimeout(1));
      if (realWork.pending) quiet.waitedMs = 0;
    } else if (!onWait?.() && !clock.fireNext()) await onStuck("stall");
  }
  await finished;
}
