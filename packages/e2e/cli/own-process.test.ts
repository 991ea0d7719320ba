import { chmod } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { harnessProject } from "../test-support/harnesses.ts";
import { isRunning, jsonLines, scratchProject, workflowFile } from "../test-support/index.ts";
import { inTurns } from "../test-support/moves.ts";

test("a cut step's children are gone before it runs again, and nothing else is", async () => {
  const project = await scratchProject({
    "other.ts": workflowFile(`run: (wf) => wf.step("wait", () => {
      require("node:fs").writeFileSync("detached", String(process.pid));
      return new Promise(() => {});
    })`).replace('"flow"', '"other"'),
    "flow.ts": `import { execSync, spawn } from "node:child_process";
      const start = (script) => spawn("sh", ["-c", script], { stdio: "ignore" });
      ${workflowFile(`run: (wf) => wf.parallel(["server", "build"], (item) => wf.step(item, async () => {
        await new Promise(setImmediate);
        if (item === "server") return void start("echo $$ > server; exec sleep 600");
        if (wf.attempt > 1) return execSync("ps -o stat= -p $(cat child) -p $(cat cleared) | grep -v Z || true") + "";
        start("env -i sleep 600 & echo $! > cleared; awf run other.ts --id o --detach; echo $$ > child; wait");
        await new Promise(() => {});
      }))`)}`,
  });
  const pidIn = async (file: string) => {
    await expect.poll(() => project.read(file)).toMatch(/\d/);
    const pid = Number(await project.read(file));
    onTestFinished(() => void (isRunning(pid) && process.kill(pid, "SIGKILL")));
    return pid;
  };
  const first = project.start(["run", "flow.ts", "--id", "r1"]);
  const [server, child, , detached] = await Promise.all([
    pidIn("server"),
    pidIn("child"),
    pidIn("cleared"),
    pidIn("detached"),
  ]);
  first.kill("SIGKILL");
  await first.finished;
  expect(isRunning(child)).toBe(true);

  const { stdout, stderr } = await project.awf([
    "run",
    "flow.ts",
    "--id",
    "r1",
    "--continue",
    "--json",
  ]);
  expect(jsonLines(stdout), stderr).toMatchObject([{ value: [null, ""] }]);
  expect([server, detached].map(isRunning)).toEqual([true, true]);
  expect((await project.awf(["service", "stop"])).code).toBe(0);
});

test.each([
  ["at once", "process.exit(0);"],
  ["in a catch-all", 'await wf.now(); try { process.exit(0); } catch {} return "done";'],
  ["from a timer", "setTimeout(() => process.exit(0)); await new Promise(() => {});"],
])("process.exit(0) %s fails the run, and names the line", async (_when, code) => {
  const project = await scratchProject({ "flow.ts": workflowFile(`async run(wf) { ${code} }`) });
  const { code: exit, stdout, stderr } = await project.awf(["run", "flow.ts", "--json"]);
  expect(exit).toBe(1);
  expect(jsonLines(stdout)).toMatchObject([
    { outcome: "failed", reason: expect.stringContaining("called process.exit(0)") },
  ]);
  expect(stderr).toContain("flow.ts:4");
});

test("a file that calls process.exit(0) as it loads is refused", async () => {
  const project = await scratchProject({ "flow.ts": "process.exit(0);" });
  const { code, stderr } = await project.awf(["run", "flow.ts"]);
  expect(code).toBe(2);
  expect(stderr).toContain("flow.ts did not load. The workflow called process.exit(0)");
});

test("the machine is kept awake in a turn, and kill -9 lets it go", async () => {
  const standIn = '#!/bin/sh\necho $$ > "$INHIBITOR"; exec cat\n';
  const project = await harnessProject(
    { codex: inTurns(["sleep 600"]) },
    {
      "bin/caffeinate": standIn,
      "bin/systemd-inhibit": standIn,
      "flow.ts": workflowFile(`async run(wf) {
        await (await wf.agents.open({ key: "a", runtime: "codex" })).run({ prompt: "Go." });
      }`),
    },
  );
  const bin = join(project.dir, "bin");
  for (const name of ["caffeinate", "systemd-inhibit"]) await chmod(join(bin, name), 0o700);
  const INHIBITOR = join(project.dir, "inhibitor");
  const env = { PATH: `${bin}:${project.env.PATH}`, AWF_KEEP_AWAKE: undefined, INHIBITOR };
  const running = project.start(["run", "flow.ts"], { env });
  await expect.poll(() => project.read("inhibitor")).toMatch(/\d/);
  const pid = Number(await project.read("inhibitor"));
  expect(isRunning(pid)).toBe(true);
  running.kill("SIGKILL");
  await expect.poll(() => isRunning(pid)).toBe(false);
});
