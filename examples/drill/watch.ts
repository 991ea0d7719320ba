import { defineWorkflow, z } from "@awf/workflow";

// This workflow has a fault, for `awf drill watch.ts --rehearse watch.rehearsal.ts` to find.
export default defineWorkflow({
  meta: { name: "watch", description: "Looks into each alert, until the incident is over" },
  events: { alert: z.object({ text: z.string() }), over: z.object({}) },

  async run(wf) {
    const medic = await wf.agents.open({ key: "medic", runtime: "claude", onLimit: "wait" });
    let alerts = 0;
    for await (const won of wf.select({ alert: wf.signal("alert"), over: wf.signal("over") })) {
      if (won.over) break;
      alerts++;
      await medic.run({ prompt: `Look into alert ${alerts}: ${won.alert.data.text}` });
    }
  },
});
