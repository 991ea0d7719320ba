import { apply, type Entry, initialState, type RunState, runRef } from "@awf/core";
import { describeStep, isFinishedWork, parseStepId, StepIndex } from "@awf/core/internal";
import type { AttemptOptions } from "../attempt/start-attempt.ts";

export interface ListedStep {
  readonly id: string;
  readonly kind: string;
  readonly description: string;
  /**
   * Whether the step is finished work that was paid for, took a person's time or had a side effect.
   */
  readonly finished: boolean;
}

export interface RecordRead {
  readonly entries: readonly Entry[];
  readonly state: RunState;
  readonly steps: StepIndex;
}

export async function readRecord({
  workflow,
  id,
  store,
}: Pick<AttemptOptions, "workflow" | "id" | "store">): Promise<RecordRead> {
  const ref = runRef(workflow.meta.name, id);
  const entries = await store.read(ref, 0);
  return { entries, state: entries.reduce(apply, initialState(ref)), steps: StepIndex.of(entries) };
}

export function listSteps(steps: StepIndex, ids: Iterable<string>): ListedStep[] {
  return [...new Set(ids)].map((id) => {
    const step = steps.get(id);
    const { kind } = step ?? parseStepId(id);
    const finished = step !== undefined && isFinishedWork(step);
    return { id, kind, description: describeStep(steps, id), finished };
  });
}
