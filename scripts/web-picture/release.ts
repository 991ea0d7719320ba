import { defineWorkflow } from "@awf/workflow";

const REVIEWERS = { security: "claude", api: "codex", tests: "codex" } as const;

/** The run in the picture. */
export default defineWorkflow({
  meta: { name: "release" },
  async run(wf) {
    const planner = await wf.agents.open({ key: "planner", runtime: "claude" });
    const maintainer = await wf.participants.connect({ key: "maintainer" });
    const asking = { purpose: "Ask what the code cannot settle.", timeout: "2h" } as const;
    await wf.messages.allow({ between: [planner, maintainer], ...asking });
    await wf.stage("plan", async () => {
      await planner.run({
        label: "split",
        prompt: "Role: planner. Split the release into reviews.",
      });
    });
    const review = async ([key, runtime]: [string, string]) => {
      const agent = await wf.agents.open({ key, runtime });
      await wf.messages.allow({ from: agent, to: planner, purpose: "Report and ask." });
      await wf.messages.allow({ between: [agent, maintainer], ...asking });
      await agent.run({ label: "review", prompt: `Role: ${key}. Review the release.` });
    };
    await wf.stage("review", () =>
      wf.parallel(Object.entries(REVIEWERS), review, { key: ([key]) => key }),
    );
  },
});
