import type { Store } from "@awf/core";

// @awf/runner sends notifications. This much is here so that a process can tell whether any may be
// pending without running a configuration.

/** Starts the key of each note that holds a `NotifyCursor`. The record's id follows. */
export const NOTIFY_CURSORS = "notify/";

/** How far one target has been told. This is stored, so it only ever gains fields. */
export type NotifyCursor = {
  /** Everything up to here was delivered, or not wanted. */
  readonly seq: number;
  /** Everything up to here has waited out quiet hours. */
  readonly quietThrough?: number;
  /** In a row. */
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

/** False if no target has anything to be told. True may turn out to be nothing that one wants. */
export async function mayHaveNotifications(store: Store): Promise<boolean> {
  const after = await oldestCursor(store);
  return after !== undefined && (await store.inbox({ after, limit: 1, everyRun: true })).length > 0;
}
