import { apply, type Entry, initialState, RunRecord, type RunState, type Store } from "@awf/core";

const MOST_REMEMBERED = 32;

interface Remembered {
  readonly state: RunState;
  /** Its last entry, by which to tell that the run was not pruned or restored since. */
  readonly last: string;
}

/**
 * Each open store's runs, least recently loaded first, so that whoever keeps it open reads only what
 * is new. In effect a private field of the store: nothing is shared, and it goes when the store does.
 */
const runsOf = new WeakMap<Store, Map<string, Remembered>>();

export async function loadRun(store: Store, ref: string): Promise<RunRecord> {
  const remembered = runsOf.get(store) ?? new Map<string, Remembered>();
  runsOf.set(store, remembered);
  const earlier = remembered.get(ref);
  const [overlap, ...later] = earlier ? await store.read(ref, earlier.state.position - 1) : [];
  const [from, entries]: [RunState, Entry[]] =
    earlier && JSON.stringify(overlap) === earlier.last
      ? [earlier.state, later]
      : [initialState(ref), await store.read(ref, 0)];
  const state = entries.reduce(apply, from);

  remembered.delete(ref);
  if (state.position > 0)
    remembered.set(ref, { state, last: JSON.stringify(entries.at(-1) ?? overlap) });
  const [oldest] = remembered.keys();
  if (oldest && remembered.size > MOST_REMEMBERED) remembered.delete(oldest);
  return new RunRecord(store, ref, Date.now, state);
}
