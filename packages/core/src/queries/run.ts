import type { Ending, Hold } from "../entries.ts";
import { LIMITS } from "../limits.ts";
import type { RunState } from "../state.ts";

/** `running`, or else how the run's latest attempt ended. */
export type RunStatus = "running" | Ending["outcome"];

export function statusOf(state: RunState): RunStatus {
  return state.ending?.outcome ?? "running";
}

/** Whether the run still accepts messages: it is running, parked or interrupted. */
export function isOpen(state: RunState): boolean {
  return state.ending === undefined || isSuspension(state.ending);
}

/** Whether a cancel or the run's deadline will end the run before it could read an answer. */
export function isEnding({ ending, cancelRequested, start }: RunState, now: number): boolean {
  if (ending?.outcome === "interrupted") return false;
  return cancelRequested || (start?.deadline ?? Infinity) <= now;
}

/** Whether this ending leaves the routes, questions and operations open for the next attempt. */
export function isSuspension({ outcome }: Ending): boolean {
  return outcome === "parked" || outcome === "interrupted";
}

/** Whether the run's later attempts start automatically, without a command from the operator. */
export function parks({ start }: RunState): boolean {
  return start?.launch.park === true || start?.launch.events !== undefined;
}

export function holdOf({ ending }: { readonly ending?: Ending }): Hold | undefined {
  return ending?.outcome === "parked" ? ending.held : undefined;
}

/** The stage in which the latest attempt ended, if any. */
export function stageEndedIn({ ending }: RunState): string | undefined {
  return ending?.outcome === "completed" ? undefined : ending?.stage;
}

/** How many wakes in a row have crashed, once the current attempt has ended like this. */
export function failedWakesAfter(state: RunState, ending: Ending): number {
  const crashed = ending.outcome === "interrupted" || holdOf({ ending })?.code === "crashing";
  return crashed ? state.failedWakes + Number(state.woken) : 0;
}

/**
 * Whether too many wakes in a row have crashed. The run is then held, and not restarted at once.
 */
export function isGivenUp(state: RunState): boolean {
  return state.ending !== undefined && state.failedWakes >= LIMITS.failedWakes;
}

/** When a run that has no process should be woken, if ever. */
export function wakeTimeOf(state: RunState): number | undefined {
  const { ending, hasNewInput, updatedAt } = state;
  // awf 0.0.0 gave up on a run without holding it.
  if (!ending || (isGivenUp(state) && !holdOf(state))) return undefined;
  if (ending.outcome === "parked") return hasNewInput ? updatedAt : ending.wakeAt;
  return ending.outcome === "interrupted" && !ending.budgetSpent && parks(state)
    ? updatedAt
    : undefined;
}
