import { RecordHandle, type RecordOptions } from "../record/record.ts";
import { removalsSoFar } from "../record/removals.ts";
import { watchRecord } from "../record/watch-record.ts";
import { cursorAt } from "./cursor.ts";

/**
 * Yields the cursor of the record's end: at once, and then whenever a run gets a new entry or is
 * pruned. A slow reader gets only the latest cursor. Yields `undefined` while there is no record.
 * Ends only when `signal` aborts.
 */
export async function* changes(
  options: RecordOptions & { readonly signal?: AbortSignal } = {},
): AsyncIterable<string | undefined> {
  const record = new RecordHandle(options);
  let told: string | undefined;
  let removals = 0;
  try {
    for await (const { store, repair } of watchRecord(record, Infinity, options.signal)) {
      const cursor = store && cursorAt(store, await store.head());
      if (store && repair) removals = await removalsSoFar(store);
      const standing = `${cursor} ${removals}`;
      if (standing !== told) yield cursor;
      told = standing;
    }
  } finally {
    await record.close();
  }
}
