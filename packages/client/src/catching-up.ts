import type { Entry, Hold, RunState, Store } from "@awf/core";
import type { RecordHandle } from "./record/record.ts";
import { repairRun } from "./record/repair.ts";
import { findRun } from "./record/run-lookup.ts";
import { watchRecord } from "./record/watch-record.ts";

/** Twice the time that a replay may take to find a step that the code no longer reaches. */
const CATCH_UP_MS = 10_000;
/** Every worker may be busy, and then there is nothing to wait for. */
const WORKER_MS = 3000;

/**
 * Waits until the attempt that follows `woken` has replayed its record, and gives its hold if it
 * ended on one. Never rejects, and gives nothing if the wait runs out: the inbox tells of a hold too.
 */
export async function holdAfterWake(
  record: RecordHandle,
  store: Store,
  woken: RunState,
): Promise<Hold | undefined> {
  const { ref, attempt } = woken;
  if (attempt === 0) return undefined;
  const startBy = performance.now() + WORKER_MS;
  let { position } = woken;
  let started = false;
  try {
    for await (const { repair } of watchRecord(record, CATCH_UP_MS, undefined, ref)) {
      for (const entry of await store.read(ref, position)) {
        position += 1;
        started ||= entry.type === "attempt-started";
        if (entry.type === "attempt-ended")
          return entry.ending.outcome === "parked" ? entry.ending.held : undefined;
        if (entry.type === "wake-failed" && entry.held) return entry.held;
        if (showsNoHold(entry, started)) return undefined;
      }
      if (!started && performance.now() > startBy) return undefined;
      // An attempt that crashes in its replay has ended only once someone records that.
      const summary = repair && started ? await findRun(store, ref) : undefined;
      if (summary) await repairRun(store, summary);
    }
  } catch {
    // The input is on disk and the run is woken, which is what its sender must hear.
  }
  return undefined;
}

function showsNoHold(entry: Entry, started: boolean): boolean {
  // An older awf, which the run may still be woken with, never says that it has caught up.
  if (entry.type === "attempt-started") return entry.format === undefined || entry.how !== "wake";
  return started && entry.type === "caught-up";
}
