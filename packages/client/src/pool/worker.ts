import { setMaxListeners } from "node:events";
import { messageOf, type NextLook, parseRunRef, type RunRecord, type RunState } from "@awf/core";
import pLimit from "p-limit";
import { loadRun } from "../record/load-run.ts";
import { openRecord } from "../record/open-record.ts";
import { repairRun } from "../record/repair.ts";
import { isDue } from "../wake.ts";
import type { Cluster } from "./cluster.ts";
import { HeldFiles } from "./held-files.ts";
import { deliverMissedWakes } from "./missed-wakes.ts";
import { nextLook } from "./next-look.ts";
import { poolOf } from "./pool.ts";
import { type AttemptHost, workAttempt } from "./work-attempt.ts";

export interface WorkOptions extends Pick<AttemptHost, "name" | "awf" | "signal"> {
  readonly concurrency: number;
  onReady(): void;
  /** An attempt has ended, or has failed to start. */
  onWorked(state: RunState): void;
  warn(message: string): void;
}

/** Runs the attempts that the scheduler sends, until `signal` aborts and they have wound down. */
export async function work(cluster: Cluster, options: WorkOptions): Promise<void> {
  const { name, concurrency, onReady, onWorked, warn } = options;
  await (await openRecord(cluster.runRoot, { create: true })).close();
  // Not `openRecord`, whose store stays failed after an outage. A worker must survive outages.
  const store = await cluster.store.open();
  const pool = poolOf(store);
  const limit = pLimit(concurrency);
  const failed = new AbortController();
  const signal = AbortSignal.any([options.signal, failed.signal]);
  setMaxListeners(0, signal);
  const heldFiles = new HeldFiles({ store, scheduler: cluster.scheduler, name, warn });

  function lookAt({ state }: RunRecord): NextLook {
    heldFiles.follow(state);
    return nextLook(state, pool.leaseMs, Date.now(), name);
  }

  async function advance(ref: string, gone?: string): Promise<NextLook> {
    const [summary] = await store.runs(parseRunRef(ref));
    if (summary) await repairRun(store, summary);
    const run = await loadRun(store, ref);
    const { inMs, worker = name } = lookAt(run);
    if (inMs !== 0 || (worker !== name && worker !== gone)) return lookAt(run);

    await limit(async () => {
      if (signal.aborted) return;
      await run.submit({ type: "expire-due" });
      if (!isDue(run.state) || !run.state.start?.launch.remote) return;
      await workAttempt({ ...options, cluster, store, signal }, run);
      onWorked(run.state);
    });
    return lookAt(run);
  }

  // Start renewing leases now, before an attempt depends on that.
  const release = await store.leases?.hold(crypto.randomUUID());
  const sweeping = deliverMissedWakes(store, cluster.scheduler, signal, warn);
  try {
    await heldFiles.followEarlierHolds();
    await cluster.scheduler.work(pool, {
      ...{ name, concurrency, signal, onReady, warn },
      advance: (ref, gone) =>
        advance(ref, gone).catch((error) => {
          warn(`${ref} will be tried again: ${messageOf(error)}`);
          throw error;
        }),
    });
  } finally {
    failed.abort();
    await sweeping;
    await heldFiles.close();
    await release?.();
    await store.close();
  }
}
