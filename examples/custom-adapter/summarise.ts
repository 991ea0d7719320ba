import { defineWorkflow, z } from "@awf/workflow";

const Summary = z.object({ summary: z.string() });

export default defineWorkflow({
  meta: { name: "summarise", description: "Has an agent say what this folder holds" },

  async run(wf) {
    const reader = await wf.agents.open({ key: "reader", runtime: "reader" });
    const { outcome } = await reader.run({
      prompt: "Say in one sentence what this folder holds.",
      schema: Summary,
    });
    return outcome.answered ? outcome.value.summary : wf.stop(outcome.reason);
  },
});
