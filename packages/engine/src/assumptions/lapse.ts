import type { AttemptCommand, RunState } from "@awf/core";
import { describeStep, type StepIndex } from "@awf/core/internal";

/**
 * Closes the questions that are still assumed inside the step `ended`. Its branch has timed out or
 * been cancelled, so nothing is left for an answer to release.
 */
export function lapsesIn(state: RunState, steps: StepIndex, ended: string): AttemptCommand[] {
  return (state.assumptions ?? []).flatMap(({ id: question, step: id, end }) => {
    const step = steps.get(id);
    if (end || !step || !steps.ancestorsOf(step).some((around) => around.id === ended)) return [];
    const detail = `${describeStep(steps, ended)} ended first`;
    return { type: "withdraw", question, reason: "cancelled", detail };
  });
}
