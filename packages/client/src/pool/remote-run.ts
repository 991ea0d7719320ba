import { apply, type CommandOf, type Entry, type RunState } from "@awf/core";
import { loadRun } from "../load-run.ts";
import { looks } from "../looks.ts";
import { RecordHandle, withRecord } from "../record.ts";
import { RefusalError } from "../refusal-error.ts";
import { repairRun } from "../repair.ts";
import { requireRun } from "../run-lookup.ts";
import { type Waking, wakeIfDue } from "../wake.ts";
import type { Cluster } from "./cluster.ts";

export interface Progress {
  readonly entries: readonly Entry[];
  /** With the entries applied. */
  readonly state: RunState;
}

/** Records that an attempt is wanted, and then tells the workers. They find it even if that fails. */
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
      return wakeIfDue(record, store, state);
    });
    return { entries, state, waking };
  } finally {
    await store.close();
  }
}

/** What happens to a run after `from`, through any number of attempts. Ends when `signal` aborts. */
export async function* followRun(
  cluster: Cluster,
  from: RunState,
  signal: AbortSignal,
): AsyncIterable<Progress> {
  const record = new RecordHandle({ cwd: cluster.project });
  let state = from;
  try {
    for await (const { repair } of looks(record, Infinity, signal, state.ref)) {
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
