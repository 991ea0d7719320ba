import { setTimeout } from "node:timers/promises";
import { messageOf, type Scheduler, type Store } from "@awf/core";
import { repairRuns } from "../record/repair.ts";
import { poolOf } from "./pool.ts";

const LONGEST_PAUSE_MS = 5000;
/** A run that is still due after this is signalled again, in case the scheduler has lost it. */
const AGAIN_MS = 5 * 60_000;

/**
 * Until `signal` aborts, signals the runs that have been due for a while. A sender may die between
 * its append and its signal, and the record is what says that a run is due.
 */
export async function deliverMissedWakes(
  store: Store,
  scheduler: Scheduler,
  signal: AbortSignal,
  warn: (message: string) => void,
): Promise<void> {
  const pool = poolOf(store);
  const pauseMs = Math.min(pool.leaseMs, LONGEST_PAUSE_MS);
  /** By run and due time, so that a backlog is not signalled at every sweep. */
  const signalled = new Map<string, number>();
  let warned: string | undefined;

  async function sweep(): Promise<void> {
    const now = Date.now();
    for (const [key, at] of signalled) if (at + AGAIN_MS <= now) signalled.delete(key);
    await repairRuns(store);
    for (const { ref, dueAt, remote, status } of await store.runs({ dueBy: now - pauseMs })) {
      const key = `${ref} ${dueAt}`;
      if (!remote || status === "running" || signalled.has(key) || signal.aborted) continue;
      await scheduler.wake(pool, ref);
      signalled.set(key, now);
    }
  }

  while (!signal.aborted) {
    const problem = await sweep().catch(messageOf);
    if (problem && problem !== warned) warn(problem);
    warned = problem || undefined;
    await setTimeout(pauseMs, undefined, { signal }).catch(() => undefined);
  }
}
