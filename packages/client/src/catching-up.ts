import type { Entry, Hold, RunState, Store } from "@awf/core";
import { holdOf } from "@awf/core/internal";
import type { RecordHandle } from "./record/record.ts";
import { repairRun } from "./record/repair.ts";
import { findRun } from "./record/run-lookup.ts";
import { watchRecord } from "./record/watch-record.ts";

/** Twice the time that a replay may take to find a step that the code no longer reaches. */
const CATCH_UP_MS = 10_000;
/** How long to wait for the attempt to start. If every worker is busy, it will not start soon. */
const WORKER_MS = 3000;

/**
 * Waits until the attempt after `woken` has replayed its record, and gives the hold if the run was
 * held. Never rejects. Gives nothing if the wait runs out, since the inbox reports a hold too.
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
        if (entry.type === "attempt-ended") return holdOf(entry);
        if (entry.type === "wake-failed" && entry.held) return entry.held;
        if (showsNoHold(entry, started)) return undefined;
      }
      if (!started && performance.now() > startBy) return undefined;
      // If the attempt crashed during its replay, no entry says so until a reader records the
      // crash.
      const summary = repair && started ? await findRun(store, ref) : undefined;
      if (summary) await repairRun(store, summary);
    }
  } catch {
    // The input is on disk and the run is woken, so the sender must not be told of a failure.
  }
  return undefined;
}

function showsNoHold(entry: Entry, started: boolean): boolean {
  // An older awf may have been the one to wake the run, and it never writes `caught-up`.
  if (entry.type === "attempt-started") return entry.format === undefined || entry.how !== "wake";
  return started && entry.type === "caught-up";
}
