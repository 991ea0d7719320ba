import { defineWorkflow, z } from "@awf/workflow";

export const Verdict = z.object({ summary: z.string(), due: z.string() });

// Nothing here knows of workers: the same file runs on a laptop.
export default defineWorkflow({
  meta: { name: "triage", description: "Sizes up a bug report, and asks its owner how soon" },
  args: z.object({
    report: z.string().default("The export button does nothing.").describe("The bug report"),
    runtime: z.string().default("claude").describe("The coding agent to use"),
  }),

  async run(wf, { report, runtime }) {
    const triager = await wf.agents.open({ key: "triager", runtime });
    const owner = await wf.participants.connect({ key: "owner" });
    await wf.messages.allow({ from: triager, to: owner, purpose: "Ask how soon it is needed." });

    const { outcome } = await triager.run({
      prompt: `Find the likely cause of this bug, and agree with its owner when it is due.\n\n${report}`,
      schema: Verdict,
    });
    return outcome.answered ? outcome.value : wf.stop(outcome.reason);
  },
});
