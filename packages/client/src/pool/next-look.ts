import { type NextLook, type RunState, summaryOf } from "@awf/core";

/** After a second crash in a row, so that a deploy under way does not use up a run's tries. */
const RETRY_MS = 30_000;
/** How often in a lease a run that a worker cannot start is offered to the others. */
const OFFERS_A_LEASE = 20;

/** When and where a run needs a worker next, as the worker `asker` sees it. */
export function nextLook(state: RunState, leaseMs: number, now: number, asker?: string): NextLook {
  const remote = state.start?.launch.remote;
  if (!remote) return { over: true };
  // A run that another's `wf.emit` created has the sender's launch, but nothing on its disk.
  const worker = state.attempt > 0 ? remote.worker : undefined;
  // Its activity was lost and its process was not, so only the lease will show its end.
  if (!state.ending) return { worker, inMs: leaseMs / 2 };

  const { dueAt, givenUp } = summaryOf(state);
  if (dueAt === undefined)
    return state.ending.outcome === "parked" && !givenUp ? { worker } : { over: true };
  if (state.failedOn) {
    // One that has failed leaves it to the others for a lease. If it then fails again, the run is held.
    const { workers, since } = state.failedOn;
    const passes = asker !== undefined && workers.includes(asker) && now < since + leaseMs;
    return { inMs: passes ? Math.ceil(leaseMs / OFFERS_A_LEASE) : 0 };
  }
  const rested = state.failedWakes > 1 && !givenUp ? state.updatedAt + RETRY_MS : 0;
  return { worker, inMs: Math.max(0, Math.max(dueAt, rested) - now) };
}
