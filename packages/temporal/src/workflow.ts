import type { NextLook } from "@awf/core";
import {
  ActivityFailure,
  condition,
  continueAsNew,
  defineSignal,
  isCancellation,
  proxyActivities,
  setHandler,
  TimeoutFailure,
  workflowInfo,
} from "@temporalio/workflow";
import { type Activities, queueOf, type RunInput, WAKE } from "./protocol.ts";

// Temporal replays this code against old histories: change the order of its calls only under `patched`.

/** A worker that has not seen the history replays all of it, so it is kept short. */
const LONGEST_HISTORY = 200;
const RETRY_MS = 5000;

/**
 * Drives one run: starts an attempt, waits for a signal or a timer, and repeats. Holds none of the
 * record.
 */
export async function awfRun({ pool, ref, worker }: RunInput): Promise<void> {
  let woken = false;
  let gone: string | undefined;
  setHandler(defineSignal(WAKE), () => {
    woken = true;
  });

  async function advanceOnce(): Promise<NextLook> {
    const { advance } = proxyActivities<Activities>({
      taskQueue: queueOf(pool, worker),
      scheduleToStartTimeout: worker === undefined ? undefined : pool.leaseMs,
      heartbeatTimeout: pool.leaseMs,
      // The engine enforces the run's own deadline.
      startToCloseTimeout: "3650 days",
      // Otherwise this worker would get every try, even for a run that it cannot load.
      allowEagerDispatch: false,
      // This code retries by itself, because a retry may belong on another queue.
      retry: { maximumAttempts: 1 },
    });
    try {
      const next = await advance(ref, gone);
      gone = undefined;
      return next;
    } catch (error) {
      if (isCancellation(error) || !(error instanceof ActivityFailure)) throw error;
      if (!(error.cause instanceof TimeoutFailure)) return { worker, inMs: RETRY_MS };
      // A worker that stopped its heartbeats in an attempt gets one more lease to come back.
      if (error.cause.timeoutType !== "SCHEDULE_TO_START") return { worker, inMs: 0 };
      gone = worker;
      return { inMs: 0 };
    }
  }

  for (;;) {
    woken = false;
    const next = await advanceOnce();
    worker = next.worker;
    if (next.over && !woken) return;
    if (next.inMs === undefined) await condition(() => woken);
    else if (next.inMs > 0) await condition(() => woken, next.inMs);
    // The new execution begins by advancing the run, so a pending signal is not lost.
    if (gone === undefined && workflowInfo().historyLength > LONGEST_HISTORY)
      await continueAsNew<typeof awfRun>({ pool, ref, worker });
  }
}
