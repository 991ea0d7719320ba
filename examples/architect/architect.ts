import { defineWorkflow, z } from "@awf/workflow";

export const Change = z.object({ summary: z.string(), testsPass: z.boolean() });

export default defineWorkflow({
  meta: { name: "architect", description: "Implements a task, with an architect on call" },
  args: z.object({ task: z.string().describe("What to build") }),

  async run(wf, { task }) {
    const implementer = await wf.agents.open({ key: "implementer", runtime: "codex" });
    // Costs nothing unless it is asked: its first turn starts with the first question.
    const architect = await wf.agents.open({
      key: "architect",
      runtime: "claude",
      instructions: "You know why this code is shaped as it is. Decide, briefly, and edit nothing.",
    });
    await wf.messages.allow({
      from: implementer,
      to: architect,
      purpose: "Settle a design choice that would be costly to get wrong.",
      maxMessages: 8,
    });

    const { outcome } = await implementer.run({ prompt: task, schema: Change });
    if (!outcome.answered) return wf.stop(`The task is unfinished: ${outcome.reason}`);
    const consultations = wf.usage().filter(({ cause }) => cause).length;
    return { ...outcome.value, consultations };
  },
});
