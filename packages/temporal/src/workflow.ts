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

/** One run: an attempt, then a wait for a signal or a timer, and so on. It holds none of the record. */
export async function awfRun({ pool, ref, worker }: RunInput): Promise<void> {
  let woken = false;
  let gone: string | undefined;
  setHandler(defineSignal(WAKE), () => {
    woken = true;
  });

  async function look(): Promise<NextLook> {
    const { advance } = proxyActivities<Activities>({
      taskQueue: queueOf(pool, worker),
      scheduleToStartTimeout: worker === undefined ? undefined : pool.leaseMs,
      heartbeatTimeout: pool.leaseMs,
      // The run's own deadline is the engine's to keep.
      startToCloseTimeout: "3650 days",
      // Or the worker that runs this code would get every try, even at a run that it cannot load.
      allowEagerDispatch: false,
      // A retry may belong on another queue.
      retry: { maximumAttempts: 1 },
    });
    try {
      const next = await advance(ref, gone);
      gone = undefined;
      return next;
    } catch (error) {
      if (isCancellation(error) || !(error instanceof ActivityFailure)) throw error;
      if (!(error.cause instanceof TimeoutFailure)) return { worker, inMs: RETRY_MS };
      // A worker that fell silent in an attempt has one more lease in which to come back.
      if (error.cause.timeoutType !== "SCHEDULE_TO_START") return { worker, inMs: 0 };
      gone = worker;
      return { inMs: 0 };
    }
  }

  for (;;) {
    woken = false;
    const next = await look();
    worker = next.worker;
    if (next.over && !woken) return;
    if (next.inMs === undefined) await condition(() => woken);
    else if (next.inMs > 0) await condition(() => woken, next.inMs);
    // The new execution begins with a look, so no signal is lost with this one.
    if (gone === undefined && workflowInfo().historyLength > LONGEST_HISTORY)
      await continueAsNew<typeof awfRun>({ pool, ref, worker });
  }
}
