import { defineWorkflow } from "@awf/workflow";

export default defineWorkflow({
  meta: { name: "nightly", description: "Fixes one TODO each night" },

  async run(wf) {
    const tree = await wf.worktree("todo");
    const dev = await wf.agents.open({ key: "dev", runtime: "claude", cwd: tree.cwd });
    const owner = await wf.participants.connect({ key: "owner" });
    await wf.messages.allow({ from: dev, to: owner, purpose: "Ask before you change an API." });

    const { outcome } = await dev.run({ prompt: "Fix one TODO comment.", check: "npm test" });
    if (!outcome.answered) return wf.stop(outcome.reason);

    const landing = await wf.land(tree, { onto: "night", message: "Fix a TODO" });
    if (!landing.landed) return wf.stop(landing.reason);
    return outcome.value;
  },
});
