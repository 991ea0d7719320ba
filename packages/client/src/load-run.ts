import { apply, type Entry, initialState, RunRecord, type RunState, type Store } from "@awf/core";

const MOST_REMEMBERED = 32;

interface Remembered {
  readonly state: RunState;
  /** Its last entry, by which to tell that the run was not pruned or restored since. */
  readonly last: string;
}

/** Least recently loaded first. A holder that stays up then reads only what is new in a run. */
const remembered = new Map<string, Remembered>();

export async function loadRun(store: Store, ref: string): Promise<RunRecord> {
  const key = `${store.id} ${ref}`;
  const earlier = remembered.get(key);
  const [overlap, ...later] = earlier ? await store.read(ref, earlier.state.position - 1) : [];
  const [from, entries]: [RunState, Entry[]] =
    earlier && JSON.stringify(overlap) === earlier.last
      ? [earlier.state, later]
      : [initialState(ref), await store.read(ref, 0)];
  const state = entries.reduce(apply, from);

  remembered.delete(key);
  if (state.position > 0)
    remembered.set(key, { state, last: JSON.stringify(entries.at(-1) ?? overlap) });
  const [oldest] = remembered.keys();
  if (oldest && remembered.size > MOST_REMEMBERED) remembered.delete(oldest);
  return new RunRecord(store, ref, Date.now, state);
}
