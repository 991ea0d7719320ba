import { defineWorkflow, type Outcome, z } from "@awf/workflow";

const Delay = z.templateLiteral([z.number(), z.enum(["ms", "s", "m", "h"])]);
export const Review = z.object({ approved: z.boolean(), notes: z.string() });

// awf run tickets.ts --id tonight --detach -- --ticket ABC-1 --ticket ABC-2
export default defineWorkflow({
  meta: { name: "tickets", description: "Works through tickets while the lead sleeps" },
  args: z.object({
    ticket: z.array(z.string()).min(1),
    check: z.string().default("npm test"),
    patience: Delay.default("10m").describe("How long an agent waits before it assumes"),
    runtime: z.string().default("claude"),
    reviewer: z.string().default("codex"),
  }),

  async run(wf, { ticket: tickets, check, patience, runtime, reviewer: reviewsOn }) {
    const lead = await wf.participants.connect({ key: "lead" });

    async function doTicket(ticket: string) {
      const tree = await wf.worktree(ticket);
      const { cwd } = tree;
      const dev = await wf.agents.open({ key: `${ticket}.dev`, runtime, cwd });
      const reviewer = await wf.agents.open({ key: `${ticket}.reviewer`, runtime: reviewsOn, cwd });
      await wf.messages.allow({
        from: dev,
        to: lead,
        purpose: "Ask what only the lead can decide.",
        assume: { after: patience },
      });

      // Turns in the worktree, and their checks, go on while an assumption is open.
      const summary = answerOf(await dev.run({ prompt: `Implement ${ticket}.`, check }));
      const prompt = `Review the work on ${ticket}. Its author says: ${summary}`;
      const review = answerOf(await reviewer.run({ prompt, schema: Review }));
      if (!review.approved) throw new Error(`not approved: ${review.notes}`);

      // These cannot be undone, so they wait until the lead has confirmed.
      const landing = await wf.land(tree, { onto: "night", message: ticket });
      if (!landing.landed) throw new Error(`not landed: ${landing.reason}`);
      await wf.exec(["git", "push", "origin", tree.branch], { reject: true });
      return summary;
    }

    const results = await wf.parallel(tickets, doTicket, { key: (ticket) => ticket, settle: true });
    return results.map((result) => (result.ok ? result.value : result.error.message));
  },
});

function answerOf<Value>({ outcome }: { outcome: Outcome<Value> }): Value {
  if (outcome.answered) return outcome.value;
  throw new Error(`${outcome.kind}: ${outcome.reason}`);
}
