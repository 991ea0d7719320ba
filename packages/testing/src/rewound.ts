import type { Entry } from "@awf/core";
import { describeStep, isFinishedWork, StepIndex } from "@awf/core/internal";

/** A recorded step that stopped counting, so that the code does it again if it gets there. */
export interface RewoundStep {
  /** Its id in the record. */
  readonly id: string;
  /** Such as `step`, `turn`, `stage` or `log`. */
  readonly kind: string;
  /** As awf lists it: `step "push" in stage ship`. */
  readonly description: string;
  /** Whether it was finished work: a step that returned, an answer, a post or an emit. */
  readonly finished: boolean;
}

/** The steps that count after all of `entries`, and those that the entries from `since` on rewound. */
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
