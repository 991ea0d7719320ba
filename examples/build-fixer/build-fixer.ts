import { defineWorkflow, z } from "@awf/workflow";

// awf run build-fixer.ts --id 42
// awf emit build-fixer/42 closed '{}'
export default defineWorkflow({
  meta: { name: "build-fixer", description: "Fixes the build, unless the pull request closes" },
  events: { closed: z.object({}) },

  async run(wf) {
    const fixer = await wf.agents.open({ key: "fixer", runtime: "codex" });
    const owner = await wf.participants.connect({ key: "owner" });

    const fix = fixer.start({ prompt: "Fix the build.", check: "npm test" });
    const won = await wf.race("fix", { fix, closed: wf.signal("closed") });
    if (won.closed) return "The pull request closed first.";

    const { outcome } = won.fix;
    if (!outcome.answered) throw new Error(`The build is still broken: ${outcome.reason}`);

    const notes = fixer.start({ prompt: "Describe your fix for the reviewer.", timeout: "1h" });
    const first = await wf.race("progress", { notes, slow: "10m" }, { cancelLosers: false });
    if (first.slow) await owner.post("The build is fixed. Its description is taking a while.");

    const described = (await notes).outcome;
    return described.answered ? described.value : outcome.value;
  },
});
