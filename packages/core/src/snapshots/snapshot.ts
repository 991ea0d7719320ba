import type { Store } from "../contracts/store.ts";
import type { Entry } from "../entries.ts";
import type { RunState } from "../state.ts";
import { GrowingSet, type PackedSet } from "../values/growing-set.ts";
import { decode, encode, seal, unseal } from "./bytes.ts";
import { SNAPSHOT_VERSION } from "./version.ts";

/** What a run's first `state.position` entries fold into. */
export interface Snapshot {
  readonly state: RunState;
  /**
   * The last of those entries as JSON. It shows whether the run has been replaced or restored
   * since.
   */
  readonly last: string;
  /** The encoded `RunHistory`, which only an attempt decodes. */
  readonly history: Uint8Array;
}

type SetName = {
  [Name in keyof RunState]-?: RunState[Name] extends GrowingSet ? Name : never;
}[keyof RunState];

interface Stored extends Omit<Snapshot, "state"> {
  readonly state: Omit<RunState, SetName> & Record<SetName, PackedSet>;
}

export function encodeSnapshot({ state, last, history }: Snapshot): Uint8Array {
  const stored: Stored = {
    state: { ...state, ...mapSets(state, (set) => set.pack()) },
    last,
    history,
  };
  return seal(SNAPSHOT_VERSION, encode(stored));
}

/**
 * The run's snapshot, with the entries after it. Undefined if the run has no snapshot that can be
 * trusted.
 */
export async function readSnapshot(
  store: Store,
  ref: string,
): Promise<(Snapshot & { readonly size: number; readonly tail: Entry[] }) | undefined> {
  let snapshot: Snapshot | undefined;
  let bytes: Uint8Array | undefined;
  try {
    bytes = await store.snapshots?.get(ref);
    snapshot = bytes && decodeSnapshot(bytes);
  } catch {
    // Fall back on the entries. If the whole record is damaged, reading them will report that.
  }
  if (!bytes || snapshot?.state.ref !== ref) return undefined;
  const tail = await entriesAfter(store, snapshot);
  return tail && { ...snapshot, size: bytes.length, tail };
}

/**
 * The entries after a known state. Undefined if the run no longer has the entry `last` at that
 * position.
 */
export async function entriesAfter(
  store: Store,
  { state, last }: Pick<Snapshot, "state" | "last">,
): Promise<Entry[] | undefined> {
  const [overlap, ...later] = await store.read(state.ref, state.position - 1);
  return JSON.stringify(overlap) === last ? later : undefined;
}

function decodeSnapshot(sealed: Uint8Array): Snapshot | undefined {
  const bytes = unseal(SNAPSHOT_VERSION, sealed);
  if (!bytes) return undefined;
  const { state, ...rest } = decode<Stored>(bytes);
  return {
    ...rest,
    state: { ...state, ...mapSets(state, (set) => new GrowingSet(new Map(), set)) },
  };
}

function mapSets<From, To>(
  sets: Record<SetName, From>,
  change: (set: From) => To,
): Record<SetName, To> {
  const { stages, eventIds, messageIds } = sets;
  return { stages: change(stages), eventIds: change(eventIds), messageIds: change(messageIds) };
}
