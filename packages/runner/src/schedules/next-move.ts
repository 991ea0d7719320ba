import { startLimitMs } from "../starting/ask-project.ts";
import type { Schedule, Slot } from "./schedule.ts";
import { latestSlot, slotAfter } from "./slots.ts";

const FIRST_RETRY_MS = 60_000;
const LONGEST_RETRY_MS = 15 * 60_000;

/** What the choice depends on, besides the schedule. */
export interface Moment {
  readonly now: number;
  readonly host: string;
  /** When the workflow's file last changed, if it is there. */
  readonly editedAt?: number;
}

export type Move =
  /** Another process has claimed the slot, and may have been killed before it started the run. */
  | { readonly kind: "finish"; readonly slot: Slot }
  | { readonly kind: "claim"; readonly slot: Pick<Slot, "at" | "failures"> }
  | { readonly kind: "wait"; readonly until: number | undefined };

export function nextMove(schedule: Schedule, moment: Moment): Move {
  const { now } = moment;
  const last = schedule.slots.at(-1);
  // Finish this claim first. A later slot must see its run, to know whether that run is still
  // working.
  if (last?.outcome === "starting" && now - (last.triedAt ?? 0) < startLimitMs())
    return { kind: "finish", slot: last };

  const after = last?.at ?? schedule.addedAt;
  const due = latestSlot(schedule, after, now);
  if (due !== undefined) return { kind: "claim", slot: { at: due } };
  const retryAt = last ? retryTime(last, moment) : Infinity;
  if (last && retryAt <= now) return { kind: "claim", slot: last };
  const until = Math.min(retryAt, slotAfter(schedule, after) ?? Infinity);
  return { kind: "wait", until: until === Infinity ? undefined : until };
}

function retryTime({ outcome, failures }: Slot, { now, host, editedAt = 0 }: Moment): number {
  if (outcome === "started" || outcome === "skipped") return Infinity;
  const failure = failures?.[host];
  if (outcome === "starting" || !failure || (editedAt > failure.at && editedAt <= now)) return now;
  return failure.at + Math.min(FIRST_RETRY_MS * 2 ** (failure.count - 1), LONGEST_RETRY_MS);
}
