import { defineWorkflow, z } from "@awf/workflow";

const MOST_FIXES = 3;

// awf emit --target ci-fixer.ts --id 42 failed '{"log":"…"}'
export default defineWorkflow({
  meta: { name: "ci-fixer", description: "Fixes a pull request's CI failures, a few at most" },
  events: { failed: z.object({ log: z.string() }), merged: z.object({}) },

  async run(wf) {
    const fixer = await wf.agents.open({ key: "fixer", runtime: "codex" });
    const sources = { failed: wf.signal("failed"), merged: wf.signal("merged") };

    const fixes = wf.state("fixes", 0);
    for await (const won of wf.select(sources)) {
      if (won.merged) break;
      if (fixes.get() === MOST_FIXES) wf.stop(`CI still fails after ${MOST_FIXES} fixes.`);
      await fixer.run({ prompt: `Fix this CI failure, and push:\n${won.failed.data.log}` });
      fixes.set(fixes.get() + 1);
    }
    return { fixes: fixes.get() };
  },
});
