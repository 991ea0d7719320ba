import { execFileSync } from "node:child_process";
import { say, shell } from "@awf/scripted-model";
import { expect, test, vi } from "vitest";
import { harnessProject } from "../test-support/harnesses.ts";
import { workflowFile } from "../test-support/index.ts";

const FLOW = workflowFile(`events: { closed: z.object({}), go: z.object({}) },
async run(wf) {
  const dev = await wf.agents.open({ key: "dev", runtime: "codex", permissions: "full" });
  const fix = dev.start({ prompt: "Fix the build." });
  const won = await wf.race("fix", { fix, closed: wf.signal("closed") });
  await wf.exec("ps -e -o pid=,stat= > after-race.txt");
  await wf.race("go", { go: wf.signal("go") });
  const { outcome } = await dev.run({ prompt: "Sum up." });
  return [won.key, (await fix).outcome.kind, outcome.value, wf.attempt];
}`);
const PATIENTLY = { timeout: 60_000, interval: 100 };

/** Each process under `root`, but for the one watchdog that awf keeps for as long as it lives. */
function workersOf(root) {
  const table = execFileSync("ps", ["-e", "-o", "pid=,ppid=,args="], { encoding: "utf8" });
  const rows = [...table.matchAll(/^ *(\d+) +(\d+) (.*)$/gm)];
  const under = (parent) =>
    rows
      .filter((row) => Number(row[2]) === parent && !row[3].endsWith("awf-watchdog"))
      .flatMap(([, pid, , command]) => [{ pid: Number(pid), command }, ...under(Number(pid))]);
  return under(root);
}

test("codex's turn that loses a race leaves no process, and a wake replays the winner", async () => {
  const replies = [shell("sleep 600 & echo $! > build.pid; wait"), shell("wfa result summed")];
  const project = await harnessProject(
    { codex: () => replies.shift() ?? say("Done.") },
    { "flow.ts": FLOW },
  );
  const described = async () =>
    JSON.parse((await project.awf(["runs", "flow/r1", "--json"])).stdout);

  const first = project.start(["run", "flow.ts", "--id", "r1"]);
  await vi.waitFor(
    async () => expect(await project.read("build.pid")).toMatch(/^\d+\n/),
    PATIENTLY,
  );
  const build = Number(await project.read("build.pid"));
  const working = workersOf(first.child.pid);
  expect(working.map(({ pid }) => pid)).toContain(build);

  await project.awf(["emit", "flow/r1", "closed", "{}"]);
  const { stderr } = await first.finished;
  expect(stderr).toContain("closed came first");
  const alive = (await project.read("after-race.txt")).match(/\d+(?= +[^Z\s])/g).map(Number);
  expect(alive).toContain(first.child.pid);
  expect(working.filter(({ pid }) => alive.includes(pid))).toEqual([]);

  await project.awf(["emit", "flow/r1", "go", "{}"]);
  await vi.waitFor(async () => expect((await described()).outcome).toBe("completed"), PATIENTLY);
  expect((await described()).value).toEqual(["closed", "cancelled", "summed", 2]);
  const heard = project.requests.codex.at(-1).conversation.map(({ text }) => text);
  expect(heard.join("\n").match(/Fix the build\.|Sum up\./g)).toEqual([
    "Fix the build.",
    "Sum up.",
  ]);
});
