import type { Store } from "../contracts/store.ts";
import { RunHistory } from "../views/run-history.ts";
import { decode, encode } from "./bytes.ts";
import { type FoldedState, foldOnto } from "./load-state.ts";
import { encodeSnapshot, readSnapshot } from "./snapshot.ts";

/** Large enough to compress well, and small enough that the unpacked items load quickly. */
const CHUNK_ITEMS = 100;

/** How many entries a snapshot covers, and its size in bytes. */
export interface SnapshotMark {
  readonly position: number;
  readonly size: number;
}

/**
 * Like `loadState`, and also loads the history. `snapshot` describes the snapshot that was used, if
 * any.
 */
export async function loadHistory(
  store: Store,
  ref: string,
): Promise<FoldedState & { readonly history: RunHistory; readonly snapshot?: SnapshotMark }> {
  const found = await readSnapshot(store, ref);
  const restored = found && decodeHistory(found.history);
  const from = restored && found;
  const history = restored ?? new RunHistory();
  const entries = from?.tail ?? (await store.read(ref, 0));
  const folded = foldOnto(from, entries, ref);
  for (const entry of entries) history.add(entry);
  return {
    ...folded,
    history,
    snapshot: from && { position: from.state.position, size: from.size },
  };
}

/**
 * Brings the run's snapshot up to date. It folds the stored entries itself, since a live attempt
 * shares its objects with the workflow's code, which may have changed them.
 */
export async function saveSnapshot(
  store: Store,
  ref: string,
  chunkItems: number = CHUNK_ITEMS,
): Promise<SnapshotMark> {
  const { state, last, history } = await loadHistory(store, ref);
  history.pack(chunkItems);
  const bytes = encodeSnapshot({ state, last, history: encode(history) });
  await store.snapshots?.put(ref, state.position, bytes);
  return { position: state.position, size: bytes.length };
}

/** Undefined if it holds a value that is nested too deeply for V8 to decode. */
function decodeHistory(bytes: Uint8Array): RunHistory | undefined {
  try {
    const history = new RunHistory();
    restore(history, decode(bytes));
    return history;
  } catch {
    return undefined;
  }
}

/**
 * Decoding loses the classes, so this copies each saved field into a newly constructed instance.
 */
function restore(fresh: object, saved: object): void {
  for (const [name, value] of Object.entries(saved)) {
    const own: unknown = Reflect.get(fresh, name);
    if (isInstance(own)) restore(own, value);
    else Reflect.set(fresh, name, value);
  }
}

function isInstance(value: unknown): value is object {
  if (typeof value !== "object" || value === null) return false;
  return ![Object, Array, Map, Set].some((builtIn) => value.constructor === builtIn);
}
