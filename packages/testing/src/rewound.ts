import type { Entry } from "@awf/core";
import { describeStep, isFinishedWork, StepIndex } from "@awf/core/internal";

/** A recorded step that was discarded, so the code does its work again if it gets there. */
export interface RewoundStep {
  /** The step's id in the record. */
  readonly id: string;
  /** The kind of step, such as `step`, `turn`, `stage` or `log`. */
  readonly kind: string;
  /** The step as awf lists it, such as `step "push" in stage ship`. */
  readonly description: string;
  /** Whether it was finished work: a step that returned, an answer, a post or an emit. */
  readonly finished: boolean;
}

/** Folds `entries` into steps, and lists the steps that were rewound from position `since` on. */
export function readSteps(
  entries: readonly Entry[],
  since: number,
): { readonly steps: StepIndex; readonly rewound: readonly RewoundStep[] } {
  const steps = new StepIndex();
  const rewound: RewoundStep[] = [];
  for (const [position, entry] of entries.entries()) {
    for (const id of entry.type === "rewound" && position >= since ? entry.steps : []) {
      const step = steps.get(id);
      if (!step) continue;
      const description = describeStep(steps, id);
      rewound.push({ id, kind: step.kind, description, finished: isFinishedWork(step) });
    }
    steps.add(entry);
  }
  return { steps, rewound };
}
