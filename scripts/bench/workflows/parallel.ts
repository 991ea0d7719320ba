import { defineWorkflow, z } from "@awf/workflow";

/** Reports the time of all its batches but the first. */
export default defineWorkflow({
  meta: { name: "parallel" },
  args: z.object({ width: z.number(), batches: z.number() }),
  async run(wf, { width, batches }) {
    const items = [...Array(width).keys()];
    const batch = () => wf.parallel(items, (n) => wf.step("step", () => n));
    await batch();
    const started = performance.now();
    for (let n = 0; n < batches; n++) await batch();
    process.send?.({ elapsed: performance.now() - started });
  },
});
