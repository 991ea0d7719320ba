import type { Store } from "../contracts/store.ts";
import { RunHistory } from "../views/run-history.ts";
import { decode } from "./bytes.ts";
import { type FoldedState, foldRun } from "./load-state.ts";
import { readSnapshot } from "./snapshot.ts";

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
  return {
    ...(await foldRun(store, ref, from, history)),
    history,
    snapshot: from && { position: from.state.position, size: from.size },
  };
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
