import type { RunState } from "../state.ts";
import { shortened } from "../values/text.ts";
import { holdOf, isGivenUp, wakeTimeOf } from "./run.ts";

const LONGEST_REASON = 300;

/**
 * Whether the run ended badly, and goes on only if the operator says so. A cancel does not count,
 * since the operator chose it.
 */
export function endedBadly(state: RunState): boolean {
  const outcome = state.ending?.outcome;
  if (outcome === undefined || outcome === "completed" || outcome === "cancelled") return false;
  if (outcome === "parked") return isGivenUp(state) && !holdOf(state);
  return wakeTimeOf(state) === undefined;
}

export function hasFailed(state: RunState): boolean {
  return endedBadly(state) || itemsReason(state) !== undefined;
}

/** The reason for the run's status, in one short line. Undefined if there is nothing to explain. */
export function reasonOf(state: RunState): string | undefined {
  const { ending } = state;
  const own = ending?.outcome === "completed" ? undefined : ending?.reason;
  const reason = holdOf(state)?.why ?? (endedBadly(state) ? own : (itemsReason(state) ?? own));
  if (reason === undefined) return undefined;
  const line = reason.slice(0, 4 * LONGEST_REASON).replace(/\s+/g, " ");
  return shortened(line.trim(), LONGEST_REASON);
}

function itemsReason({ ending, failedItems = [] }: RunState): string | undefined {
  const [first] = failedItems;
  if (!first || ending?.outcome === "cancelled") return undefined;
  const { key = "An item", error } = first;
  const more = failedItems.length - 1;
  return `${key}${more > 0 ? ` and ${more} more` : ""} failed: ${error}`;
}
