import { type Duration, type InboxItem, parseDuration } from "@awf/core";
import { type InboxFilter, InboxReader } from "./inbox-reader.ts";
import { looks } from "./looks.ts";
import { RecordHandle, type RecordOptions, withRecord } from "./record.ts";
import { noRun, seekRun } from "./run-lookup.ts";

export interface FollowOptions extends RecordOptions, InboxFilter {
  readonly signal?: AbortSignal;
}

export interface InboxOptions extends FollowOptions {
  /** Only the questions that still wait for an answer. They carry no cursor. */
  readonly open?: boolean;
  /** When there is nothing to return, how long to wait for something, or for the run to start. */
  readonly wait?: Duration;
}

/** The items there are, oldest first. Rejects with the signal's reason when that aborts. */
export async function inbox(options: InboxOptions = {}): Promise<InboxItem[]> {
  const { run, wait, signal } = options;
  const waitMs = wait === undefined ? 0 : parseDuration(wait, "wait");
  const reader = new InboxReader(options, options.open);
  return withRecord(options, async (record) => {
    if (run !== undefined) await seekRun(record, run, options.workflow);
    let items: InboxItem[] = [];
    for await (const look of looks(record, waitMs, signal)) {
      for await (const page of reader.read(look)) items = items.concat(page);
      if (items.length > 0) return items;
    }
    signal?.throwIfAborted();
    if (wait === undefined && run !== undefined && !reader.ref) throw noRun(record, run);
    const store = await record.open();
    if (store) await reader.checkParticipant(store, wait !== undefined);
    return items;
  });
}

/** The items there are, then each as it arrives. Ends only when `signal` aborts. */
export async function* follow(options: FollowOptions = {}): AsyncIterable<InboxItem> {
  const { signal } = options;
  const reader = new InboxReader(options);
  const record = new RecordHandle(options);
  try {
    if (options.run !== undefined) await seekRun(record, options.run, options.workflow);
    for await (const look of looks(record, Infinity, signal)) {
      for await (const page of reader.read(look)) {
        for (const item of page) {
          if (signal?.aborted) return;
          yield item;
        }
      }
    }
  } finally {
    await record.close();
  }
}
