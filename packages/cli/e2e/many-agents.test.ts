import { say, shell } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { cursorProject } from "./test-support/cursor-project.ts";
import { workflowFile } from "./test-support/index.ts";

const AGENTS = 200;
const AT_ONCE = 4;

// The first agent opens what the run keeps open, so that the count after it is the one to return to.
const FLOW = workflowFile(`
  async run(wf) {
    const { readdirSync } = await import("node:fs");
    const openFiles = () => readdirSync("/dev/fd").length;
    const echo = async (n) => {
      const agent = await wf.agents.open({ key: "agent-" + n, runtime: "cursor" });
      const { outcome } = await agent.run({ prompt: "Hand back job-" + n });
      return outcome.answered ? outcome.value : outcome.reason;
    };
    await echo("first");
    const before = openFiles();
    const values = await wf.parallel([...Array(${AGENTS}).keys()], echo, { concurrency: ${AGENTS} });
    // The last processes may still be exiting.
    for (let tries = 0; tries < 500 && openFiles() > before; tries++) {
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    return { values, leftOpen: Math.max(0, openFiles() - before) };
  },`);

test(`${AGENTS} agents finish, ${AT_ONCE} at a time, and leave no process or open file`, async () => {
  const working = new Set<string>();
  let most = 0;
  const project = await cursorProject(
    async ({ prompt, step }) => {
      const job = /job-\w+/.exec(prompt)?.[0] ?? "";
      if (step > 0) {
        working.delete(job);
        return say("Done.");
      }
      most = Math.max(most, working.add(job).size);
      // The first of them wait for each other, so that the bound is certain to be reached.
      if (job !== "job-first") await expect.poll(() => most).toBeGreaterThanOrEqual(AT_ONCE);
      return shell(`wfa result ${job}`);
    },
    { "flow.ts": FLOW },
  );

  const flags = ["--json", "--max-agents", `${AT_ONCE}`];
  const { stdout, stderr } = await project.awf(["run", "flow.ts", ...flags]);

  const jobs = Array.from({ length: AGENTS }, (_, n) => `job-${n}`);
  expect(JSON.parse(stdout).value, stderr.slice(-2000)).toEqual({ values: jobs, leftOpen: 0 });
  expect(most).toBe(AT_ONCE);
  expect(project.allProcesses()).toEqual([]);
}, 600_000);
