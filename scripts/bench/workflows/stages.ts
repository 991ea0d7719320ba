import { defineWorkflow, z } from "@awf/workflow";

export default defineWorkflow({
  meta: { name: "stages" },
  args: z.object({ count: z.number().default(1) }),
  async run(wf, { count }) {
    const started = performance.now();
    for (let n = 0; n < count; n++) await wf.stage(`s${n}`, () => n);
    process.send?.({ elapsed: performance.now() - started });
    return count;
  },
});
