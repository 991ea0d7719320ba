import { fileURLToPath } from "node:url";
import { defineWorkflow, z } from "@awf/workflow";

export const Finding = z.object({
  cause: z.string().describe("What went wrong, in one sentence"),
  failures: z.number().int().nonnegative().describe("How many requests failed"),
  action: z.enum(["roll-back", "pause-job", "other"]).describe("What the coordinator chose"),
  decision: z.string().describe("The coordinator's own words"),
});

export default defineWorkflow({
  meta: { name: "investigate", description: "Finds an outage's cause, and asks how to end it" },

  args: z.object({
    runtime: z.enum(["codex", "claude"]).default("codex").describe("The coding agent to use"),
    log: z
      .string()
      .default(fileURLToPath(new URL("outage.log", import.meta.url)))
      .describe("The log to look into"),
  }),

  async run(wf, { runtime, log }) {
    const investigator = await wf.agents.open({ key: "investigator", runtime });
    const coordinator = await wf.participants.connect({ key: "coordinator" });
    await wf.messages.allow({
      between: [investigator, coordinator],
      purpose: "Share what the log shows, and let the coordinator choose the remedy.",
    });

    // The ten minutes are working time: the clock stops while the coordinator thinks.
    const { outcome } = await investigator.run({
      prompt: [
        `Find the cause of the outage in this log: ${log}`,
        "Report it to the coordinator, then ask which remedy to use. Change nothing yourself.",
      ].join("\n"),
      schema: Finding,
      timeout: "10m",
    });
    return outcome.answered ? outcome.value : wf.stop(`No finding: ${outcome.reason}`);
  },

  present: ({ cause, failures, action, decision }) =>
    [
      `Cause:     ${cause}`,
      `Failures:  ${failures}`,
      `Action:    ${action}`,
      `Decision:  ${decision}`,
    ].join("\n"),
});
