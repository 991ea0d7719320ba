import { apply } from "../apply.ts";
import type { Store } from "../contracts/store.ts";
import type { Entry } from "../entries.ts";
import { initialState, type RunState } from "../state.ts";
import { entriesAfter, readSnapshot } from "./snapshot.ts";

export interface FoldedState {
  readonly state: RunState;
  /** The run's last entry as JSON. Empty for an unknown run. */
  readonly last: string;
}

/**
 * Loads the run's current state. It starts from `known`, or else from the snapshot, if either still
 * matches the record.
 */
export async function loadState(
  store: Store,
  ref: string,
  known?: FoldedState,
): Promise<FoldedState> {
  const tail = known && (await entriesAfter(store, known));
  return foldRun(store, ref, tail ? { ...known, tail } : await readSnapshot(store, ref));
}

/**
 * Folds the entries in `from.tail` onto `from`, or else the whole run from its first entry. Each
 * entry that is folded is also added to `view`.
 */
export async function foldRun(
  store: Store,
  ref: string,
  from: (FoldedState & { readonly tail: readonly Entry[] }) | undefined,
  view?: { add(entry: Entry): void },
): Promise<FoldedState> {
  const entries = from?.tail ?? (await store.read(ref, 0));
  const state = entries.reduce(apply, from?.state ?? initialState(ref));
  if (view) for (const entry of entries) view.add(entry);
  return { state, last: entries.length > 0 ? JSON.stringify(entries.at(-1)) : (from?.last ?? "") };
}
