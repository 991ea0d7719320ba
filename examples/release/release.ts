import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { defineWorkflow, ParticipantReply, z } from "@awf/workflow";

/** The prompt is a parameter only so that the test can play an edit of this file. */
export function release(prompt: string) {
  return defineWorkflow({
    meta: { name: "release", description: "Tags a release candidate, then waits for approval" },
    args: z.object({ version: z.string().regex(/^v\d/).describe("Such as v2.0") }),
    events: { "owner:reply": ParticipantReply },

    async run(wf, { version }) {
      const writer = await wf.agents.open({ key: "writer", runtime: "claude" });
      const owner = await wf.participants.connect({ key: "owner" });

      const { outcome } = await writer.run({ prompt });
      if (!outcome.answered) return wf.stop(outcome.reason);
      await wf.step("tag", () => git(wf.cwd, "tag", `${version}-rc`, "--message", outcome.value));
      await owner.post(`Release ${version}?\n\n${outcome.value}`);
      const { owner: reply } = await wf.race("approval", { owner });
      return { notes: outcome.value, reply: reply.text };
    },
  });
}

async function git(cwd: string, ...args: string[]): Promise<void> {
  await promisify(execFile)("git", args, { cwd });
}

export default release("Write the release notes.");
