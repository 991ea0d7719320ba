import { defineWorkflow, z } from "@awf/workflow";

const Ticket = z.object({ ticket: z.string().nullable() });

/** Two agents work side by side, each on the tickets that its own event brings. */
export default defineWorkflow({
  meta: { name: "soak" },
  events: { a: Ticket, b: Ticket },
  async run(wf) {
    const lead = await wf.participants.connect({ key: "lead" });
    return wf.parallel(["a", "b"], async (key) => {
      const agent = await wf.agents.open({ key, runtime: process.env.SOAK_HARNESS });
      await wf.messages.allow({ from: agent, to: lead, purpose: "Ask." });
      const answers = [];
      for (;;) {
        const { ticket } = (await wf.race("next", { event: wf.signal(key) })).event.data;
        if (ticket === null) return answers;
        const { outcome } = await agent.run({ prompt: `Work on ticket ${ticket}.` });
        answers.push(outcome.answered ? outcome.value : outcome.reason);
        await wf.sleep("rest", "20ms");
        await lead.post(ticket);
      }
    });
  },
});
