// What has become of inbox items, where no later item says so.

import type { InboxItem, UnreadMessage } from "@awf/core";
import { holdOf, unreadBehindQuestions } from "@awf/core/internal";
import type { RecordOptions } from "../record/record.ts";
import { locate } from "../runs/locate.ts";
import { inbox } from "../single-calls.ts";
import type { InboxOptions } from "./inbox.ts";

type Place = Pick<RecordOptions, "cwd" | "runRoot">;

/**
 * The `held` items whose runs are still held. No item marks a hold's end, so this reads each run.
 */
export async function currentHolds(
  items: readonly InboxItem[],
  { cwd, runRoot }: Place,
): Promise<Set<InboxItem>> {
  const latest = new Map(items.flatMap((item) => (item.kind === "held" ? [[item.ref, item]] : [])));
  const stillHeld = new Set<InboxItem>();
  for (const [run, item] of latest) {
    const found = await locate({ run, cwd, runRoot }).catch(() => undefined);
    if (!found || holdOf(found.state)) stillHeld.add(item);
  }
  return stillHeld;
}

/**
 * The holders' messages that wait behind a question, by `itemKey`. No item marks a message as read,
 * so this reads each run in which `items` has such a message.
 */
export async function unreadMessages(
  items: readonly InboxItem[],
  { cwd, runRoot }: Place,
): Promise<Map<string, UnreadMessage>> {
  const unread = new Map<string, UnreadMessage>();
  for (const ref of new Set(items.filter(isFromHolder).map(({ ref }) => ref))) {
    // A run that was pruned meanwhile, or that a newer awf wrote, must not hide the others' items.
    const found = await locate({ run: ref, cwd, runRoot }).catch(() => undefined);
    for (const message of found ? unreadBehindQuestions(found.state) : [])
      unread.set(itemKey({ ref, id: message.id }), message);
  }
  return unread;
}

/** As `unreadMessages`, for a whole inbox: it reads only the runs with a question open there. */
export async function unreadInAskingRuns(
  items: readonly InboxItem[],
  { run, workflow, cwd, runRoot }: Place & Pick<InboxOptions, "run" | "workflow">,
): Promise<Map<string, UnreadMessage>> {
  if (!items.some(isFromHolder)) return new Map();
  const open = await inbox({ run, workflow, cwd, runRoot, open: true });
  const asking = new Set(open.map(({ ref }) => ref));
  return unreadMessages(
    items.filter(({ ref }) => asking.has(ref)),
    { cwd, runRoot },
  );
}

function isFromHolder(item: InboxItem): boolean {
  return item.kind === "message" && item.via !== undefined;
}

export function itemKey(item: { readonly ref: string; readonly id?: string }): string {
  return `${item.ref} ${item.id ?? ""}`;
}
