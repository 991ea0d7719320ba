import type { Store } from "../contracts/store.ts";
import { encode } from "./bytes.ts";
import { loadHistory, type SnapshotMark } from "./load-history.ts";
import { encodeSnapshot } from "./snapshot.ts";

/** Large enough to compress well, and small enough that the unpacked items load quickly. */
const CHUNK_ITEMS = 100;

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
