import { defineWorkflow, z } from "@awf/workflow";

export default defineWorkflow({
  meta: { name: "printing" },
  args: z.object({ megabytes: z.number() }),
  async run(wf, { megabytes }) {
    const started = performance.now();
    const bytes = megabytes * 1024 * 1024;
    await wf.exec(`yes "one more line of a long build log" | head -c ${bytes}`, { reject: true });
    const peakMegabytes = process.resourceUsage().maxRSS / 1024;
    process.send?.({ elapsed: performance.now() - started, peakMegabytes });
  },
});
