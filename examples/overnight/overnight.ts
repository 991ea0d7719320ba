import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { defineWorkflow, type WorkflowContext, z } from "@awf/workflow";

export const Review = z.object({
  approved: z.boolean(),
  notes: z.string().describe("What must change, if anything"),
});

const ROUNDS = 3;

// awf run overnight.ts --id tonight --detach -- --ticket ABC-1 --ticket ABC-2
// In the morning: awf inbox --open
export default defineWorkflow({
  meta: { name: "overnight", description: "Implements, reviews and pushes tickets in parallel" },
  args: z.object({
    ticket: z.array(z.string()).min(1).describe("A ticket's id; repeat it for each"),
    remote: z.string().default("origin"),
  }),

  async run(wf, { ticket: tickets, remote }) {
    const lead = await wf.participants.connect({ key: "lead" });

    const results = await wf.parallel(
      tickets,
      async (ticket) => {
        const { path: cwd, branch } = await wf.worktree(ticket);
        const { implementer, reviewer } = await openPair(wf, ticket, cwd);
        await wf.messages.allow({ from: implementer, to: lead, purpose: "Ask when unsure." });

        let prompt = `Implement ${ticket}, and commit it. If unsure, ask the lead.`;
        for (let round = 1; round <= ROUNDS; round++) {
          const { outcome: work } = await implementer.run({ prompt, timeout: "1h" });
          if (!work.answered) throw new Error(work.reason);
          const { outcome: review } = await reviewer.run({
            prompt: `Review this branch against ${ticket}. Its author says: ${work.value}`,
            schema: Review,
          });
          if (!review.answered) throw new Error(review.reason);
          if (review.value.approved) {
            // Every wake runs this code again, but a step that has finished is not repeated.
            await wf.step("push", () => git(cwd, "push", remote, branch));
            return branch;
          }
          prompt = `Address this review, and commit: ${review.value.notes}`;
        }
        throw new Error(`not approved after ${ROUNDS} reviews`);
      },
      { settle: true },
    );

    return results.map((result, index) => ({
      ticket: tickets[index],
      ...(result.ok ? { pushed: result.value } : { failed: result.error.message }),
    }));
  },
});

async function openPair(wf: WorkflowContext, ticket: string, cwd: string) {
  const shared = { cwd, onLimit: "wait" } as const;
  return {
    implementer: await wf.agents.open({ key: `dev-${ticket}`, runtime: "claude", ...shared }),
    reviewer: await wf.agents.open({ key: `reviewer-${ticket}`, runtime: "codex", ...shared }),
  };
}

async function git(cwd: string, ...args: string[]): Promise<void> {
  await promisify(execFile)("git", args, { cwd });
}
