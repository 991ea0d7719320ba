import type { Entry, RunSummary } from "@awf/core";
import type { RecordHandle } from "../record/record.ts";
import { repairRun } from "../record/repair.ts";
import { type RunOptions, requireRun } from "../record/run-lookup.ts";
import { watchRecord } from "../record/watch-record.ts";

/** The options of `entries`. */
export interface EntriesOptions extends RunOptions {
  /** How many entries to skip. Default: 0. */
  readonly after?: number;
  /** Also yields each new entry, until the attempt ends. Default: `false`. */
  readonly follow?: boolean;
  /** Ends the iteration, with no error. */
  readonly signal?: AbortSignal;
}

export async function* readEntries(
  record: RecordHandle,
  options: EntriesOptions,
): AsyncIterable<Entry> {
  const { summary } = await requireRun(record, options.run);
  const { after = 0, follow, signal } = options;
  yield* tail(record, summary.ref, after, follow ? Infinity : 0, signal);
}

/** The entries from `position` on, until the run stops running or `waitMs` is over. */
export async function* tail(
  record: RecordHandle,
  ref: string,
  position: number,
  waitMs: number,
  signal?: AbortSignal,
): AsyncIterable<Entry> {
  let next = position;
  for await (const { repair } of watchRecord(record, waitMs, signal, ref)) {
    // The status is read first, so the entries read after it include the end that it shows.
    const { store, summary } = await requireRun(record, ref);
    if (repair) await repairRun(store, summary);
    for (const entry of await store.read(ref, next)) {
      if (signal?.aborted) return;
      next += 1;
      yield entry;
    }
    if (summary.status !== "running" && !waitsForWorker(summary)) return;
  }
}

/** Whether a worker is about to start the run's next attempt, which a follower should wait for. */
function waitsForWorker({ remote, wakeAt, updatedAt }: RunSummary): boolean {
  return remote === true && wakeAt !== undefined && wakeAt <= updatedAt;
}
