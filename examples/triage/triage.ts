import { defineWorkflow, z } from "@awf/workflow";

const Finding = z.object({
  cause: z.string(),
  firstSeen: z.date().describe("When the error first appears in the logs"),
});

export default defineWorkflow({
  meta: { name: "triage" },
  args: z.object({ screenshot: z.string(), tracker: z.url() }),
  async run(wf, { screenshot, tracker }) {
    const agent = await wf.agents.open({
      key: "triager",
      runtime: "claude",
      mcp: {
        tracker: { url: tracker, headers: { Authorization: `Bearer ${process.env.TRACKER_KEY}` } },
      },
      permissions: { read: ["/var/log/shop"], allow: ["WebFetch"] },
    });
    const { outcome } = await agent.run({
      prompt: "A customer sent this screenshot. Find the cause, from the logs and the tracker.",
      files: [screenshot],
      schema: Finding,
    });
    if (!outcome.answered) return wf.stop(outcome.reason);
    const { cause, firstSeen } = outcome.value;
    return `${cause} (since ${firstSeen.toISOString().slice(0, 10)})`;
  },
});
