import { defineWorkflow } from "@awf/workflow";

const REVIEWERS = { security: "claude", tests: "codex", api: "codex", docs: "claude" } as const;

/** The run in the picture. */
export default defineWorkflow({
  meta: { name: "release" },
  async run(wf) {
    const planner = await wf.agents.open({ key: "planner", runtime: "claude" });
    await wf.stage("plan", async () => {
      await planner.run({ prompt: "Role: planner. Split the release into reviews." });
    });
    await wf.stage("review", () =>
      wf.parallel(Object.entries(REVIEWERS), async ([key, runtime]) => {
        const agent = await wf.agents.open({ key, runtime });
        await wf.messages.allow({ from: agent, to: planner, purpose: "Report findings." });
        await agent.run({ prompt: `Role: ${key}. Review the release.` });
      }),
    );
  },
});
