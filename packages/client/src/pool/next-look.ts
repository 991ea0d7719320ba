import { type NextLook, type RunState, summaryOf } from "@awf/core";

/**
 * The delay after a second crash in a row, so that a deploy in progress does not use up the tries.
 */
const RETRY_MS = 30_000;
/** How many times per lease a run that one worker cannot start is offered to the others. */
const OFFERS_A_LEASE = 20;

/** When and where a run needs a worker next, as the worker `asker` sees it. */
export function nextLook(state: RunState, leaseMs: number, now: number, asker?: string): NextLook {
  const remote = state.start?.launch.remote;
  if (!remote) return { over: true };
  // A run that `wf.emit` created has the sender's launch, but no files on the sender's worker.
  const worker = state.attempt > 0 ? remote.worker : undefined;
  // The scheduler lost track of a live attempt, so only its lease will show when it ends.
  if (!state.ending) return { worker, inMs: leaseMs / 2 };

  const { dueAt, givenUp } = summaryOf(state);
  if (dueAt === undefined)
    return state.ending.outcome === "parked" && !givenUp ? { worker } : { over: true };
  if (state.failedOn) {
    // A worker that has failed leaves the run to the others for one lease. If that worker then
    // fails again, the run is held.
    const { workers, since } = state.failedOn;
    const leavesToOthers = asker !== undefined && workers.includes(asker) && now < since + leaseMs;
    return { inMs: leavesToOthers ? Math.ceil(leaseMs / OFFERS_A_LEASE) : 0 };
  }
  const notBefore = state.failedWakes > 1 && !givenUp ? state.updatedAt + RETRY_MS : 0;
  return { worker, inMs: Math.max(0, Math.max(dueAt, notBefore) - now) };
}
