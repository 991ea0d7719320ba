import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { AWF_BIN } from "../test-support/awf-process.ts";
import { jsonLines, SLOWLY, workflowFile } from "../test-support/index.ts";
import { serviceStatus } from "../test-support/service.ts";
import { ASK, asking, START, watchedProject } from "../test-support/waiting-runs.ts";

const sleeps = (time: string) => ({
  "flow.ts": workflowFile(`async run(wf) {
    await wf.sleep("nap", "${time}");
    return [process.env.SECRET ?? null, process.env.OTHER ?? null];
  }`),
});

test("the service wakes each project's run with that run's variables, and then leaves", async () => {
  const [one, two] = await Promise.all([
    watchedProject(asking("[answer, process.env.SECRET]")),
    watchedProject(sleeps("2s")),
  ]);
  two.env.AWF_HOME = one.env.AWF_HOME;
  const started = await one.awf([...ASK, "--detach", "--json"], { env: { SECRET: "of one" } });
  expect(jsonLines(started.stdout)).toEqual([{ v: 1, ref: "flow/r1" }]);
  await two.awf([...START, "--detach"], { env: { OTHER: "of two" } });
  expect(await two.reaches("completed")).toMatchObject({ value: [null, "of two"] });

  const { pid } = await serviceStatus(one);
  expect((await one.shell(`ps eww -p ${pid}`)).stdout).not.toMatch(/SECRET|OTHER/);
  expect((await stat(join(one.home, ".awf", "service"))).mode & 0o777).toBe(0o700);

  // One that stays takes over what the first one kept.
  const staying = one.start(["service", "run"]);
  await staying.printed("the service started");
  expect((await one.awf(["service", "run"])).stderr).toContain("already running");
  await one.reaches("parked");
  await one.awf(["reply", "r1", "a", "Yes."]);
  expect(await one.reaches("completed")).toMatchObject({ value: ["Yes.", "of one"] });
  await expect.poll(() => serviceStatus(one), SLOWLY).toMatchObject({ stays: true, records: [] });
  await one.awf(["service", "stop"]);
  expect(await staying.finished).toMatchObject({ code: 0 });
});

test("--detach reports a file that does not load, and retry and --continue take it", async () => {
  const project = await watchedProject({ "flow.ts": "export default {" });
  expect(await project.json([...START, "--detach"])).toMatchObject({ exit: 2 });
  expect(await serviceStatus(project)).toMatchObject({ running: false });

  const needs = (file: string) =>
    `await wf.step("${file}", async () => (await import("node:fs")).readFileSync("${file}", "utf8"))`;
  await project.write({
    "flow.ts": workflowFile(`async run(wf) { return ${needs("a")} + ${needs("b")}; }`),
  });
  await project.awf(START);
  await project.write({ a: "A" });
  expect((await project.awf(["retry", "r1", "--detach"])).stdout).toBe("flow/r1\n");
  await project.reaches("failed");
  await project.write({ b: "B" });
  expect((await project.awf([...START, "--continue", "--detach"])).stdout).toBe("flow/r1\n");
  expect(await project.reaches("completed")).toMatchObject({ value: "AB" });
});

test("the service wakes a detached run that was killed, and forgets one that is cancelled", async () => {
  const project = await watchedProject({
    "flow.ts": workflowFile(`async run(wf) {
      await wf.step("dies once", async () => {
        const fs = await import("node:fs");
        if (fs.existsSync("pid")) return;
        fs.writeFileSync("pid", String(process.pid));
        await new Promise(() => {});
      });
      await wf.sleep("nap", "8h");
    }`),
  });
  await project.awf([...START, "--detach"]);
  await expect.poll(() => project.read("pid")).toMatch(/\d/);
  process.kill(Number(await project.read("pid")), "SIGKILL");
  await expect.poll(() => project.read(".awf/runs/flow/r1/output.json")).toContain("parked");

  await project.awf(["cancel", "r1"]);
  await expect.poll(() => serviceStatus(project), SLOWLY).toMatchObject({ running: false });
});

test("a reply leaves a detached run its value from .env, and the service ends its hold", async () => {
  const files = asking("[answer, process.env.SECRET]");
  const project = await watchedProject({ ...files, ".env": "SECRET=its own" });
  await project.awf([...ASK, "--detach"], { env: { SECRET: "its own" } });
  await project.reaches("parked");
  await project.awf(["reply", "r1", "a", "Yes."], { env: { SECRET: "another project's" } });
  expect(await project.reaches("completed")).toMatchObject({ value: ["Yes.", "its own"] });

  await project.awf(["run", "flow.ts", "--id", "r2", "--rehearse", "scripts.ts", "--detach"]);
  await project.reaches("parked", "r2");
  await project.shell("rm flow.ts");
  expect((await project.awf(["reply", "r2", "a", "Yes."])).stderr).toContain("held (load)");
  await project.write(files);
  await project.reaches("completed", "r2");
});

test("the service still wakes runs when the awf that started it has been deleted", async () => {
  const project = await watchedProject(sleeps("2s"));
  await project.write({ "other/awf.mjs": `import ${JSON.stringify(AWF_BIN)};` });
  await project.shell("node other/awf.mjs service run > other/log 2>&1 &");
  await expect.poll(() => serviceStatus(project), SLOWLY).toMatchObject({ running: true });
  await project.shell("rm -r other/awf.mjs");
  await project.awf([...START, "--detach"]);
  await project.reaches("completed");
  await project.awf(["service", "stop"]);
});

test("a service that stays takes its place back from one that started while it was stopped", async () => {
  const project = await watchedProject(sleeps("8h"));
  const staying = project.start(["service", "run"]);
  await staying.printed("the service started");
  staying.kill("SIGSTOP");
  // Each caller would otherwise wait for its answer first.
  await project.shell('rm "$AWF_HOME/service/socket"');
  await project.awf([...START, "--detach"]);
  await project.reaches("parked");
  await expect.poll(() => serviceStatus(project), SLOWLY).toMatchObject({ stays: false });
  staying.kill("SIGCONT");
  await expect
    .poll(() => serviceStatus(project), SLOWLY)
    .toMatchObject({ stays: true, records: [{ kept: ["flow/r1"] }] });
});

test("a parking run and `awf doctor` say when nothing will wake a run", async () => {
  const project = await watchedProject(sleeps("8h"));
  expect((await project.awf([...START, "--park"])).stderr).toContain("nothing will wake it");
  expect((await project.json(["doctor"])).warnings).toContainEqual(
    expect.stringContaining("flow/r1"),
  );

  await project.start(["service", "run"]).printed("the service started");
  await project.write(sleeps("3s"));
  const env = { SECRET: "its own" };
  const parked = await project.awf(["run", "flow.ts", "--id", "r2", "--park"], { env });
  expect(parked.stderr).toContain("when the service wakes it");
  expect(await project.reaches("completed", "r2")).toMatchObject({ value: ["its own", null] });
  expect((await project.json(["doctor"])).warnings).not.toContainEqual(
    expect.stringContaining("flow/r1"),
  );
});

test("only maxRuns woken runs work at once, and an answered one goes first", async () => {
  const project = await watchedProject({
    ...asking(),
    "awf.config.ts": "export default { maxRuns: 2 };",
    "flow.ts": workflowFile(`async run(wf) {
      const fs = await import("node:fs");
      if (wf.runId === "r1") {
        const from = await wf.agents.open({ key: "a", runtime: "codex" });
        const to = await wf.participants.connect({ key: "boss" });
        await wf.messages.allow({ from, to, purpose: "Ask." });
        await from.run({ prompt: "Go." });
      } else await wf.sleep("nap", "2s");
      await wf.step("work", async () => {
        fs.appendFileSync("log", "+" + wf.runId + "\\n");
        while (!fs.existsSync("go") && !fs.existsSync("go-" + wf.runId))
          await new Promise((resolve) => setTimeout(resolve, 20));
        fs.appendFileSync("log", "-" + wf.runId + "\\n");
      });
    }`),
  });
  const log = async () => (await readFile(join(project.dir, "log"), "utf8")).trim().split("\n");
  for (const id of ["t1", "t2", "t3", "t4"])
    await project.awf(["run", "flow.ts", "--id", id, "--park"]);
  await project.awf([...ASK, "--park"]);
  const { wakeAt } = await project.json(["runs", "t4"]);
  await expect.poll(() => Date.now()).toBeGreaterThan(wakeAt);

  const ticked = jsonLines((await project.awf(["tick", "--json"])).stdout);
  expect(ticked.map(({ queued = false }) => queued).sort()).toEqual([false, false, true, true]);
  expect(await project.json(["reply", "r1", "a", "Yes."])).toMatchObject({ exit: 0, queued: true });
  await expect.poll(log).toHaveLength(2);
  await project.write({ [`go-${(await log())[0]?.slice(1)}`]: "" });
  await expect.poll(async () => (await log())[3]).toBe("+r1");

  await project.write({ go: "" });
  await expect.poll(log).toHaveLength(10);
  let working = 0;
  expect(Math.max(...(await log()).map((line) => (working += line.startsWith("+") ? 1 : -1)))).toBe(
    2,
  );
});
