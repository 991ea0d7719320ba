import { apply, type Entry, initialState, type RunState, type Store } from "@awf/core";
import { StepIndex } from "@awf/core/internal";
import { AssumptionHistory, type RecordedAssumption } from "../assumptions/history.ts";
import type { RecordHandle } from "../record/record.ts";
import { requireRun } from "../record/run-lookup.ts";

/** A run's whole record, with the views that describing it needs. */
export interface FoldedRun {
  readonly state: RunState;
  readonly steps: StepIndex;
  readonly entries: readonly Entry[];
  /** Open and settled, oldest first. */
  readonly assumptions: readonly RecordedAssumption[];
}

/** Finds a run, and reads all its entries. `loadRun` is quicker if you need only the state. */
export async function fold(record: RecordHandle, run: string): Promise<FoldedRun> {
  const { store, summary } = await requireRun(record, run);
  return foldFrom(store, summary.ref);
}

export async function foldFrom(store: Store, ref: string): Promise<FoldedRun> {
  const entries = await store.read(ref, 0);
  const steps = new StepIndex();
  const history = new AssumptionHistory();
  let state = initialState(ref);
  for (const entry of entries) {
    state = apply(state, entry);
    steps.add(entry);
    history.add(entry, state);
  }
  return { state, steps, entries, assumptions: history.all };
}
