import { defineWorkflow, z } from "@awf/workflow";

export default defineWorkflow({
  meta: { name: "migrate", description: "Move one service to the new logger." },
  args: z.object({ service: z.string() }),

  async run(wf, { service }) {
    const owner = await wf.participants.connect({ key: "owner" });
    const author = await wf.agents.open({ key: "author", runtime: "codex" });

    const plan = await wf.stage("plan", async () => {
      const { outcome } = await author.run({
        prompt: `Plan how to move services/${service} to the new logger. Change nothing yet.`,
      });
      if (!outcome.answered) throw new Error(outcome.reason);
      return outcome.value;
    });

    const answer = await wf.agents.human(`${service}: ${plan}\nGo ahead?`, { ask: owner });
    if (answer !== "yes") wf.stop(`the owner said "${answer}"`);

    return wf.stage("apply", async () => {
      const { outcome } = await author.run({ prompt: "Carry out your plan, and sum it up." });
      if (!outcome.answered) throw new Error(outcome.reason);
      return { service, summary: outcome.value };
    });
  },
});
