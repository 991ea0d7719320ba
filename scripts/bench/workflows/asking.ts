import { defineWorkflow, z } from "@awf/workflow";

export default defineWorkflow({
  meta: { name: "asking" },
  args: z.object({
    agents: z.number(),
    prompt: z.string().default("Keep asking."),
    runtime: z.string().default("instant"),
  }),
  async run(wf, { agents, prompt, runtime }) {
    const to = await wf.participants.connect({ key: "boss" });
    await wf.parallel([...Array(agents).keys()], async (n) => {
      const from = await wf.agents.open({ key: `a${n}`, runtime });
      await wf.messages.allow({ from, to, purpose: "Ask." });
      await from.run({ prompt });
    });
  },
});
