import type { Ending, Item, RunState } from "@awf/core";
import type { AttemptResult } from "@awf/engine";

export interface EndedAttempt extends AttemptResult {
  readonly ref: string;
  readonly attempt: number;
  /** The run's state when the attempt ended. */
  readonly state: RunState;
  /** The run's own folder. */
  readonly folder: string;
  /** The items of every `wf.parallel`. Left empty for a run that has parked. */
  readonly items: readonly Item[];
  /** The record can no longer be read, so there is nothing to continue. */
  readonly recordLost: boolean;
  /** The service is running, and wakes the run when that is due. */
  readonly served?: boolean;
}

/** For an ending that the watchdog recorded. `latest` is the last state that the attempt saw. */
export function forcedEnd(
  latest: RunState,
  folder: string,
  ending: Ending,
  error: Error,
): EndedAttempt {
  const { ref, attempt, usage } = latest;
  const state = { ...latest, ending };
  return { ref, attempt, ending, error, usage, state, folder, items: [], recordLost: false };
}
