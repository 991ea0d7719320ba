import { apply, type CommandOf, type Entry, type RunState } from "@awf/core";
import { loadRun } from "../record/load-run.ts";
import { RecordHandle, type RecordOptions, withRecord } from "../record/record.ts";
import { repairRun } from "../record/repair.ts";
import { requireRun } from "../record/run-lookup.ts";
import { watchRecord } from "../record/watch-record.ts";
import { RefusalError } from "../refusal-error.ts";
import { startIfDue, type Waking } from "../wake.ts";
import type { Cluster } from "./cluster.ts";

export interface Progress {
  readonly entries: readonly Entry[];
  /** The run's state after those entries. */
  readonly state: RunState;
}

/** Records that an attempt is wanted, and signals the workers. They find it even with no signal. */
export async function submitRun(
  cluster: Cluster,
  ref: string,
  submission: Omit<CommandOf<"submit">, "type">,
): Promise<Progress & { readonly waking: Waking }> {
  const store = await cluster.store.open({ create: true });
  try {
    const run = await loadRun(store, ref);
    const { entries, state, refusal } = await run.submit({ type: "submit", ...submission });
    if (refusal) throw new RefusalError(refusal);
    const waking = await withRecord({ cwd: cluster.project }, async (record) => {
      await record.open();
      return startIfDue(record, store, state);
    });
    return { entries, state, waking };
  } finally {
    await store.close();
  }
}

/** Yields a run's new entries after `from`, through all its attempts. Ends when `signal` aborts. */
export async function* followRun(
  place: RecordOptions,
  from: RunState,
  signal?: AbortSignal,
): AsyncIterable<Progress> {
  const record = new RecordHandle(place);
  let state = from;
  try {
    for await (const { repair } of watchRecord(record, Infinity, signal, state.ref)) {
      const { store, summary } = await requireRun(record, state.ref);
      if (repair) await repairRun(store, summary);
      const entries = await store.read(state.ref, state.position);
      state = entries.reduce(apply, state);
      if (entries.length > 0) yield { entries, state };
    }
  } finally {
    await record.close();
  }
}
