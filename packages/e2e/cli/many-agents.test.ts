import { say, shell } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { cursorProject } from "../test-support/cursor-project.ts";
import { workflowFile } from "../test-support/index.ts";

const AGENTS = 200;
const AT_ONCE = 4;

// The first agent opens what the run keeps open. Its pipes may still be closing, and would hide a
// leak in a plain count, so descriptors are matched one for one by inode. The watchdog may open the
// record once more, when a busy machine stalls the run for a second.
const FLOW = workflowFile(`
  async run(wf) {
    const { readdirSync, statSync } = await import("node:fs");
    const inodeOf = (path) => statSync(path, { throwIfNoEntry: false })?.ino;
    const openFiles = () => readdirSync("/dev/fd").map((fd) => inodeOf("/dev/fd/" + fd));
    const echo = async (n) => {
      const agent = await wf.agents.open({ key: "agent-" + n, runtime: "cursor" });
      const { outcome } = await agent.run({ prompt: "Hand back job-" + n });
      return outcome.answered ? outcome.value : outcome.reason;
    };
    await echo("first");
    const record = [".awf/runs/_record.db", ".awf/runs/_record.db-wal"].map(inodeOf);
    const allowed = [...openFiles(), ...record];
    const leftOpen = () => {
      const open = openFiles();
      for (const inode of allowed) if (open.includes(inode)) open.splice(open.indexOf(inode), 1);
      return open.length;
    };
    const values = await wf.parallel([...Array(${AGENTS}).keys()], echo, { concurrency: ${AGENTS} });
    // The last processes may still be exiting.
    for (let tries = 0; tries < 500 && leftOpen() > 0; tries++) {
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    return { values, leftOpen: leftOpen() };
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
