import { cursorAt } from "./cursor.ts";
import { looks } from "./looks.ts";
import { RecordHandle, type RecordOptions } from "./record.ts";

/**
 * The cursor of the record's end: at once, and then whenever any run has a new entry. A slow reader
 * gets only the latest. It is `undefined` while there is no record. Ends only when `signal` aborts.
 */
export async function* changes(
  options: RecordOptions & { readonly signal?: AbortSignal } = {},
): AsyncIterable<string | undefined> {
  const record = new RecordHandle(options);
  let told: string | undefined | null = null;
  try {
    for await (const { store } of looks(record, Infinity, options.signal)) {
      const cursor = store && cursorAt(store, await store.head());
      if (cursor !== told) yield cursor;
      told = cursor;
    }
  } finally {
    await record.close();
  }
}
