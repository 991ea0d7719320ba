import { shellWords } from "@awf/core/internal";
import type { Script } from "@awf/scripted-model";
import { expect } from "vitest";
import { jsonLines } from "./awf-process.ts";
import { type HarnessName, harnessProject } from "./harnesses.ts";
import { heard, type Move } from "./moves.ts";

/** The run that `RUN` starts. */
export const REF = "triage/r1";
export const RUN = ["run", "triage.ts", "--id", "r1"];

/** Hands back what the lead has just said as the verdict. */
export const finishWithAnswer: Move = ({ prompt }) =>
  `wfa result --verdict ${shellWords([heard(prompt)])}`;

export interface Variation {
  /** The route's timeout. */
  timeout?: string;
  /** Code to run between the agent's answer and the workflow's return. */
  afterwards?: string;
}

/** A project whose workflow gives one task to `analyst`, who has a route to the person `lead`. */
export async function coordinatedProject(
  harness: HarnessName,
  script: Script,
  { timeout, afterwards = "" }: Variation = {},
) {
  const workflow = `
    import { defineWorkflow, z } from "@awf/workflow";

    export default defineWorkflow({
      meta: { name: "triage" },
      async run(wf) {
        const analyst = await wf.agents.open({ key: "analyst", runtime: "${harness}" });
        const lead = await wf.participants.connect({ key: "lead" });
        await wf.messages.allow({
          between: [analyst, lead],
          purpose: "Report and ask.",
          timeout: ${JSON.stringify(timeout)},
        });
        const schema = z.object({ verdict: z.string(), severity: z.number().max(5).default(1) });
        const { outcome } = await analyst.run({ prompt: "Triage the alert.", schema });
        ${afterwards}
        return outcome.answered ? outcome.value : wf.stop(outcome.reason);
      },
    });`;
  const project = await harnessProject({ [harness]: script }, { "triage.ts": workflow });

  return {
    ...project,
    async inbox(...flags: string[]) {
      const read = await project.awf(["inbox", "--json", ...flags]);
      expect(read.code, read.stdout).toBe(0);
      return jsonLines(read.stdout);
    },
    /** `awf reply` or `awf send` to the analyst: its exit status, and the fields that it prints. */
    async tell(command: "reply" | "send", args: string[], input?: string | Uint8Array) {
      const told = await project.awf([command, REF, "analyst", "--json", ...args], { input });
      return { exit: told.code, ...JSON.parse(told.stdout) };
    },
  };
}
