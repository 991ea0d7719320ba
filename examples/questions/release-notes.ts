import { defineWorkflow, Moment, z } from "@awf/workflow";

const Plan = z.object({
  audience: z.enum(["users", "contributors"]).describe("Who reads these notes?"),
  words: z.number().int().positive().default(200).describe("How many words, at most?"),
});

export default defineWorkflow({
  meta: { name: "release-notes", description: "Drafts release notes, asking you when unsure" },

  async run(wf) {
    // With nobody at the prompt this gives null, and the run goes on with a default.
    const plan = await wf.agents.human("Two things first.", { schema: Plan, suppress: true });
    const { audience, words } = plan ?? Plan.parse({ audience: "users" });

    const writer = await wf.agents.open({ key: "writer", runtime: "claude" });
    writer.watch((agent, _session, event) => {
      if (event.kind === "asks") wf.log(`${agent.id} wanted to know: ${event.text}`);
    });
    writer.hooks.on(Moment.PERMISSION_REQUEST, ({ said }) =>
      said.startsWith("WebFetch") ? { refused: true, because: "drafting only" } : undefined,
    );

    const { outcome } = await writer.run({
      prompt: `Draft notes on the commits since the last tag, for ${audience}, in ${words} words.`,
    });
    return outcome.answered ? outcome.value : wf.stop(outcome.reason);
  },
});
