import type { Ending, RunState } from "@awf/core";
import { holdOf, isGivenUp, wakeTimeOf } from "@awf/core/internal";

/**
 * The ending to report to a caller who follows a run across attempts. `undefined` if more is to
 * come.
 */
export function finalEnding(state: RunState, leavesParked: boolean): Ending | undefined {
  if (isGivenUp(state))
    return { outcome: "interrupted", reason: holdOf(state)?.why ?? "three tries in a row failed" };
  if ((wakeTimeOf(state) ?? Infinity) <= state.updatedAt) return undefined;
  return state.ending?.outcome === "parked" && !leavesParked ? undefined : state.ending;
}
