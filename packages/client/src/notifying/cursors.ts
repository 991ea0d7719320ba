import type { Store } from "@awf/core";

// @awf/runner sends notifications. This file lets a process tell whether any may be pending,
// without running a configuration.

/** Starts the key of each note that holds a `NotifyCursor`. The record's id follows. */
export const NOTIFY_CURSORS = "notify/";

/** How far one target's notifications have got. This is stored, so it may only gain fields. */
export type NotifyCursor = {
  /** Every inbox item up to this one was delivered, or was not wanted. */
  readonly seq: number;
  /** Every inbox item up to this one was held back by quiet hours. */
  readonly quietThrough?: number;
  /** How many deliveries in a row have failed. */
  readonly failures?: number;
  readonly retryAt?: number;
  /** A process is sending, and the others must wait. */
  readonly lease?: { readonly holder: string; readonly until: number };
};

/** The `seq` of the target that is furthest behind. Undefined if the record never had a target. */
export async function oldestCursor(store: Store): Promise<number | undefined> {
  const notes = (await store.notes?.list(`${NOTIFY_CURSORS}${store.id}/`)) ?? [];
  const seqs = notes.map(({ value }) => (value as NotifyCursor).seq);
  return seqs.length > 0 ? Math.min(...seqs) : undefined;
}

/** False if nothing is pending. True may be wrong, if no target wants the new items. */
export async function mayHaveNotifications(store: Store): Promise<boolean> {
  const after = await oldestCursor(store);
  return after !== undefined && (await store.inbox({ after, limit: 1, everyRun: true })).length > 0;
}
