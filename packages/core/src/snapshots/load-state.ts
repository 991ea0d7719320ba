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
  const news = known && (await entriesAfter(store, known));
  const from = news ? { ...known, tail: news } : await readSnapshot(store, ref);
  const entries = from?.tail ?? (await store.read(ref, 0));
  return foldOnto(from, entries, ref);
}

/** Without `from`, `entries` must be all of the run's. */
export function foldOnto(
  from: FoldedState | undefined,
  entries: readonly Entry[],
  ref: string,
): FoldedState {
  return {
    state: entries.reduce(apply, from?.state ?? initialState(ref)),
    last: entries.length > 0 ? JSON.stringify(entries.at(-1)) : (from?.last ?? ""),
  };
}
