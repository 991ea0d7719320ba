import { type Duration, type InboxItem, parseDuration } from "@awf/core";
import type { RecordHandle, RecordOptions } from "../record/record.ts";
import { noRun, seekRun } from "../record/run-lookup.ts";
import { watchRecord } from "../record/watch-record.ts";
import { type InboxFilter, InboxReader } from "./inbox-reader.ts";

/** The options of `follow`. */
export interface FollowOptions extends RecordOptions, InboxFilter {
  /** Stops the reading. `follow` then ends, and `inbox` rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** The options of `inbox`. */
export interface InboxOptions extends FollowOptions {
  /** Only the questions and requests that still wait for an answer. These items have no cursor. */
  readonly open?: boolean;
  /**
   * If there is nothing to return, how long to wait for an item, or for the run to start. Default:
   * do not wait.
   */
  readonly wait?: Duration;
}

export async function readInbox(record: RecordHandle, options: InboxOptions): Promise<InboxItem[]> {
  const { run, wait, signal } = options;
  const waitMs = wait === undefined ? 0 : parseDuration(wait, "wait");
  const reader = new InboxReader(options, options.open);
  if (run !== undefined) await seekRun(record, run, options.workflow);
  let items: InboxItem[] = [];
  for await (const look of watchRecord(record, waitMs, signal)) {
    for await (const page of reader.read(look)) items = items.concat(page);
    if (items.length > 0) return items;
  }
  signal?.throwIfAborted();
  if (wait === undefined && run !== undefined && !reader.ref) throw noRun(record, run);
  const store = await record.open();
  if (store) await reader.checkParticipant(store, wait !== undefined);
  return items;
}

export async function* followInbox(
  record: RecordHandle,
  options: FollowOptions,
): AsyncIterable<InboxItem> {
  const { signal } = options;
  const reader = new InboxReader(options);
  if (options.run !== undefined) await seekRun(record, options.run, options.workflow);
  for await (const look of watchRecord(record, Infinity, signal)) {
    for await (const page of reader.read(look)) {
      for (const item of page) {
        if (signal?.aborted) return;
        yield item;
      }
    }
  }
}
