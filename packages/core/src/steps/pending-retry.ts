import type { Rewind } from "../entries.ts";
import { AwfError } from "../errors.ts";
import type { PendingRetry, RunState } from "../state.ts";
import { describeStep } from "./describe.ts";
import { listRetriable } from "./retrying.ts";
import { type PlannedRewind, planRewind, type RewindPlace } from "./rewind.ts";
import type { StepIndex } from "./step-index.ts";

/**
 * Plans the rewind for a pending retry, from the current steps. The rewind is `declined`, and
 * changes nothing, if the items are gone or if it would repeat a finished step without the
 * operator's consent.
 */
export function planPendingRetry(
  steps: StepIndex,
  state: RunState,
  retry: PendingRetry,
  place?: RewindPlace,
): Rewind {
  const { id: settles, message, clean, mayRepeat } = retry;
  const decline = (why: string): Rewind => {
    const keys = retry.items.map(({ key }) => key).join(", ");
    const declined = `The retry of ${keys} was given up: ${why}`;
    return { cause: "retry", steps: [], settles, declined };
  };
  const known = new Set(listRetriable(steps).map(({ step }) => step.id));
  const items = retry.items.map(({ step }) => step).filter((id) => known.has(id));
  if (items.length === 0) return decline("the run has moved past that work, or is doing it anew.");

  let planned: PlannedRewind;
  try {
    planned = planRewind(steps, state, { how: "retry", items, message, clean }, place);
  } catch (error) {
    // Work that still counts has changed the worktree since the operator asked for `--clean`.
    if (error instanceof AwfError) return decline(error.message);
    throw error;
  }
  const { rewind, toConfirm } = planned;
  const unasked = toConfirm.filter(({ id }) => mayRepeat !== "any" && !mayRepeat.includes(id));
  if (unasked.length > 0) {
    const names = unasked.map(({ id }) => describeStep(steps, id)).join(", ");
    return decline(`it would repeat ${names}, which finished meanwhile. Retry again with --yes.`);
  }
  return { cause: "retry", steps: [], ...rewind, settles };
}
