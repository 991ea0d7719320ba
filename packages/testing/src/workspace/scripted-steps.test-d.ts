import type { Workflow } from "@awf/workflow";
import { expectTypeOf } from "vitest";
import { type StepCall, testWorkflow } from "../index.ts";

// Checked by `npm run typecheck`, and never run.
declare const workflow: Workflow;

void testWorkflow(workflow, {
  steps: {
    push: undefined,
    open: { number: 7 },
    list: (step) => expectTypeOf(step).toEqualTypeOf<StepCall>(),
    poll: [null, false, (step) => expectTypeOf(step).toEqualTypeOf<StepCall>()],
  },
});
