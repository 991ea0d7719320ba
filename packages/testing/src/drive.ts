import { performance } from "node:perf_hooks";
import { setImmediate, setTimeout } from "node:timers/promises";
import type { VirtualClock } from "./virtual-clock.ts";

/** How long code may wait on nothing that the process knows of, before it counts as stuck. */
const QUIET_MS = 1000;
/** How long it may wait on real timers, files or processes. */
const BUSY_MS = 60_000;

export interface Driven {
  readonly clock: VirtualClock;
  readonly ended: Promise<unknown>;
  /** Whether code is at work for real, so that virtual time must stand still. */
  inCode(): boolean;
  /** Changes whenever the run does. */
  progress(): number;
  /** Nothing can happen any more. Must make the run end. */
  onStall(): void;
}

/** Moves the virtual clock on whenever everything else is waiting, until the run has ended. */
export async function drive({ clock, ended, inCode, progress, onStall }: Driven): Promise<void> {
  let over = false;
  const finished = ended.then(() => {
    over = true;
  });
  const handles = openHandles();
  let quiet = { progress: -1, since: 0, lastBusy: 0 };

  const stuck = (): boolean => {
    const now = performance.now();
    if (quiet.progress !== progress()) quiet = { progress: progress(), since: now, lastBusy: now };
    if (openHandles() > handles) quiet.lastBusy = now;
    return now - quiet.lastBusy > QUIET_MS || now - quiet.since > BUSY_MS;
  };

  while (!over) {
    // Whatever could run on promises alone has run by the next turn of the event loop.
    await setImmediate();
    if (over || clock.fireNext(clock.now())) continue;
    if (inCode() && !stuck()) await setTimeout(1);
    else if (!clock.fireNext()) onStall();
  }
  await finished;
}

function openHandles(): number {
  return process.getActiveResourcesInfo().filter((kind) => kind !== "Immediate").length;
}
