import { RunRecord, type Store } from "@awf/core";
import { type FoldedState, loadState } from "@awf/core/internal";

const MOST_REMEMBERED = 32;

/**
 * Each open store's runs, least recently loaded first, so that whoever keeps it open reads only what
 * is new. In effect a private field of the store: nothing is shared, and it goes when the store does.
 */
const runsOf = new WeakMap<Store, Map<string, FoldedState>>();

export async function loadRun(store: Store, ref: string): Promise<RunRecord> {
  const remembered = runsOf.get(store) ?? new Map<string, FoldedState>();
  runsOf.set(store, remembered);
  const folded = await loadState(store, ref, remembered.get(ref));
  const { state } = folded;

  remembered.delete(ref);
  if (state.position > 0) remembered.set(ref, folded);
  const [oldest] = remembered.keys();
  if (oldest && remembered.size > MOST_REMEMBERED) remembered.delete(oldest);
  return new RunRecord(store, ref, Date.now, state);
}
