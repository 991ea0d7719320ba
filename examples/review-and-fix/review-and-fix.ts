import { spawn } from "node:child_process";
import { once } from "node:events";
import { defineWorkflow, tool, z } from "@awf/workflow";

export const Verdict = z.object({ approved: z.boolean(), reason: z.string() });

export default defineWorkflow({
  meta: { name: "review-and-fix", description: "A reviewer asks for fixes until it can approve" },
  args: z.object({
    task: z.string().describe("What to build"),
    check: z.string().default("npm test").describe("The shell command that must pass"),
  }),

  async run(wf, { task, check }) {
    const runCheck = tool({
      description: "Runs the project's check, and says whether it passed.",
      timeout: "10m",
      async handler(_input, { signal }) {
        const child = spawn(check, { shell: true, cwd: wf.cwd, stdio: "ignore", signal });
        const [code] = await once(child, "exit");
        return { passed: code === 0 };
      },
    });
    const author = await wf.agents.open({ key: "author", runtime: "codex" });
    const reviewer = await wf.agents.open({
      key: "reviewer",
      runtime: "claude",
      tools: { check: runCheck },
    });

    const summary = await wf.stage("write", async () => {
      const { outcome } = await author.run({ prompt: task });
      return outcome.answered ? outcome.value : wf.stop(`Nothing to review: ${outcome.reason}`);
    });

    // The route closes with the stage. Six messages are three rounds of asking and answering.
    return wf.stage("review", { result: Verdict, summary: ({ reason }) => reason }, async () => {
      await wf.messages.allow({
        from: reviewer,
        to: author,
        purpose: "Ask for a fix, and hear when it is in.",
        maxMessages: 6,
      });
      const { outcome } = await reviewer.run({
        prompt: `Review the uncommitted change. Approve only once you have seen it work.\nIts author says: ${summary}`,
        schema: Verdict,
      });
      return outcome.answered ? outcome.value : wf.stop(`No verdict: ${outcome.reason}`);
    });
  },
});
