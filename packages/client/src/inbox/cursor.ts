import type { InboxScope, Store, StoredEntry } from "@awf/core";
import { refusal } from "../refusal-error.ts";

/**
 * The record's id, a `seq`, and the time of the item there. Cursors from awf 0.0.0 have no time.
 */
const CURSOR = /^(.+)-(\d{1,15})(?:\.(\d{1,16}))?$/;

/** `at` is the time of the item at `seq`, if there is one. */
export function cursorAt(store: Store, seq: number, at?: number): string {
  return `${store.id}-${seq}${at === undefined ? "" : `.${Math.trunc(at)}`}`;
}

/** The `seq` in `cursor`. Refuses a cursor that is not from this record. */
export async function seqOf(store: Store | undefined, cursor: string): Promise<number> {
  const [, id, digits] = CURSOR.exec(cursor) ?? [];
  if (digits === undefined) throw refused("is not one that awf gave");
  if (!store || id !== store.id) throw refused("belongs to another record, or to a deleted one");
  const seq = Number(digits);
  if (seq > (await store.head())) throw refused("is past the end of this record");
  return seq;
}

/**
 * Refuses a cursor that would skip items in `scope`, because the record was restored from a backup
 * and has used the cursor's `seq` again since.
 */
export async function refuseIfRestored(
  store: Store,
  cursor: string,
  scope: InboxScope,
): Promise<void> {
  const [, , digits, time] = CURSOR.exec(cursor) ?? [];
  if (time === undefined) return;
  const [seq, at] = [Number(digits), Number(time)];
  // The cursor's own item may be outside `scope`, if an earlier read had a wider filter.
  const [next] = await store.inbox({ after: seq - 1, limit: 1 });
  const last = next?.seq === seq ? next : await lastItemUpTo(store, seq, scope);
  if (!last) return;
  const lastAt = Math.trunc(last.entry.at);
  // If the cursor's own item was pruned, the items before it must still be older than it was.
  if (last.seq === seq ? lastAt !== at : lastAt > at)
    throw refused("is from before this record was restored from a backup");
}

/** A binary search, since a store reads only forwards. */
async function lastItemUpTo(
  store: Store,
  seq: number,
  scope: InboxScope,
): Promise<StoredEntry | undefined> {
  let last: StoredEntry | undefined;
  for (let [low, high] = [0, seq]; low < high; ) {
    const after = Math.floor((low + high) / 2);
    const [found] = await store.inbox({ ...scope, after, limit: 1 });
    if (found && found.seq <= seq) [last, low] = [found, found.seq];
    else high = after;
  }
  return last;
}

function refused(problem: string): Error {
  return refusal("cursor", `The cursor ${problem}. Read again without --after.`);
}
