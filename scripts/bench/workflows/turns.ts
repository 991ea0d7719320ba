import { on } from "node:events";
import { defineWorkflow, z } from "@awf/workflow";

/** Takes a turn whenever the benchmark says so, and reports its time and the peak memory so far. */
export default defineWorkflow({
  meta: { name: "turns" },
  args: z.object({ runtime: z.string(), inWorktree: z.boolean().default(false) }),
  async run(wf, { runtime, inWorktree }) {
    const cwd = inWorktree ? (await wf.worktree("work")).cwd : undefined;
    const agent = await wf.agents.open({ key: "a", runtime, cwd });
    const prompts = on(process, "message");
    process.send?.("ready");
    for await (const [prompt] of prompts) {
      const started = performance.now();
      const { outcome } = await agent.run({ prompt, nudge: false });
      if (!outcome.answered) return wf.stop(outcome.reason);
      const peakMegabytes = process.resourceUsage().maxRSS / 1024;
      process.send?.({ elapsed: performance.now() - started, peakMegabytes });
    }
  },
});
