import type { Entry, EntryOf } from "../entries.ts";

/** The reason that is recorded for an attempt which was found dead. */
export const PROCESS_DIED = "its process died";

/** The entries that another process may write while an attempt is running, or seems to be. */
const FROM_OUTSIDE: readonly Entry["type"][] = [
  "event",
  "cancel-requested",
  "question-expired",
  "request-ended",
  "ask-ended",
  "undelivered",
  "route-closed",
  "held",
  "attempt-ended",
];

/** Whether only the attempt's own process can have written the entry. */
export function isSignOfLife(entry: Entry): boolean {
  return entry.type === "message" ? entry.via === undefined : !FROM_OUTSIDE.includes(entry.type);
}

/** Whether another process wrote this ending, perhaps long after the attempt's process died. */
export function wasFoundDead({ died, ending }: EntryOf<"attempt-ended">): boolean {
  // Format 1 has only the reason.
  return died !== undefined || (ending.outcome === "interrupted" && ending.reason === PROCESS_DIED);
}
