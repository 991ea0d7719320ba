import type { CommandOf } from "../commands.ts";
import type { Ending, Hold } from "../entries.ts";
import { LIMITS } from "../limits.ts";
import { failedWakesAfter, holdOf, wakeTimeOf } from "../queries/run.ts";
import type { RunState } from "../state.ts";
import { retryCommand } from "../values/shell-words.ts";
import type { Draft } from "./draft.ts";

const FIRST_BACKOFF_MS = 60_000;

/**
 * Returns the ending to record. One crash too many becomes a hold, and a hold gets the time of its
 * next try.
 */
export function withHold(draft: Draft, given: Ending): Ending {
  const ending = unlessCrashing(draft.state, given);
  if (ending.outcome !== "parked" || !ending.held) return ending;
  return { ...ending, wakeAt: hold(draft, ending.held) };
}

function unlessCrashing(state: RunState, ending: Ending): Ending {
  if (ending.outcome !== "interrupted" || ending.budgetSpent) return ending;
  if (failedWakesAfter(state, ending) < LIMITS.failedWakes) return ending;
  const held = crashing(state, ending.reason);
  return {
    outcome: "parked",
    reason: "held, because it keeps crashing",
    stage: ending.stage,
    held,
  };
}

function crashing({ ref, start }: RunState, last: string): Hold {
  return {
    code: "crashing",
    why: `At least ${LIMITS.failedWakes} wakes in a row ended before they finished a step. The last time, ${last}. What they printed is in wake.log, in the run's folder.`,
    next: retryCommand(ref, start?.launch.runRoot),
  };
}

/**
 * Records a wake that could not start. If several processes fail at the same wake, only the first
 * is recorded.
 */
export function failWake(draft: Draft, command: CommandOf<"fail-wake">): undefined {
  const { state } = draft;
  const { of, reason, worker, files } = command;
  if (state.attempt !== of || (wakeTimeOf(state) ?? Infinity) > draft.now) return;
  // Let the other workers try. The failure counts only when a worker fails for the second time.
  if (worker !== undefined && !state.failedOn?.workers.includes(worker))
    return draft.add({ type: "wake-failed", reason, worker });
  const oneTooMany = state.failedWakes + 1 >= LIMITS.failedWakes;
  const held = command.held ?? (oneTooMany ? crashing(state, reason) : undefined);
  if (!held) return draft.add({ type: "wake-failed", reason, worker });
  draft.add({ type: "wake-failed", reason, worker, held, files, wakeAt: hold(draft, held) });
}

/** Adds an inbox item if the hold is new, and returns the time of the next try. */
function hold(draft: Draft, held: Hold): number {
  const { lastHold } = draft.state;
  if (lastHold?.why !== held.why) draft.add({ type: "held", ...held });
  return draft.now + Math.min(FIRST_BACKOFF_MS * 2 ** (lastHold?.tries ?? 0), LIMITS.heldBackoffMs);
}

export function noteChangedFiles(draft: Draft, { of }: CommandOf<"files-changed">): undefined {
  const { state } = draft;
  if (state.attempt === of && holdOf(state) && !state.hasNewInput)
    draft.add({ type: "files-changed" });
}
