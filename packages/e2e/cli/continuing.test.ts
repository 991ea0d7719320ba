import { join } from "node:path";
import { expect, test } from "vitest";
import { workflowFile } from "../test-support/index.ts";
import {
  ASK,
  asking,
  CONTINUE,
  printedCommand,
  START,
  watchedProject,
} from "../test-support/waiting-runs.ts";

/** Stops in its second stage until a file `go` is in its folder. */
const staged = (fields = "") => ({
  "flow.ts": `import { existsSync } from "node:fs";\n${workflowFile(`${fields}
    args: z.object({ ticket: z.string().default("T"), note: z.string().default("") }),
    async run(wf, args) {
      await wf.stage("one", () => wf.log("did one"));
      await wf.stage("two", () => { if (!existsSync("go")) wf.stop("not yet"); });
      return args;
    },`)}`,
});

test("the printed command goes on with the recorded args, and names --redo when it gets nowhere", async () => {
  const project = await watchedProject(staged());
  const first = await project.awf([...START, "--", "--ticket", "A", "--note", "kept"]);
  expect(printedCommand(first.stderr)).toBe("awf run flow.ts --id r1 --continue");

  const second = await project.shell(printedCommand(first.stderr));
  expect(second).toMatchObject({ code: 3, stderr: expect.not.stringContaining("did one") });
  expect(printedCommand(second.stderr)).toBe("awf run flow.ts --id r1 --continue --redo");

  await project.write({ go: "" });
  const third = await project.shell(`${printedCommand(second.stderr)} -- --ticket B`);
  expect(third.stderr).toContain("anew from stage:two: --redo");
  expect(JSON.parse(third.stdout)).toEqual({ ticket: "B", note: "kept" });

  expect(await project.json(CONTINUE)).toMatchObject({ exit: 2, code: "ended" });
  expect((await project.awf([...CONTINUE, "--from-stage", "one"])).stderr).toContain("did one");
  expect(JSON.parse(await project.read(".awf/runs/flow/r1/output.json")).attempt).toBe(4);
});

test("a stage whose value no longer fits names --from-stage", async () => {
  const flow = (schema: string, value: string) => ({
    "flow.ts": workflowFile(`async run(wf) {
      const value = await wf.stage("one", { result: ${schema} }, () => ${value});
      return typeof value === "string" ? wf.stop("no") : value;
    }`),
  });
  const project = await watchedProject(flow("z.string()", '"a"'));
  await project.awf(START);
  await project.write(flow("z.number()", "7"));
  const command = printedCommand((await project.awf(CONTINUE)).stderr);
  expect(command).toBe("awf run flow.ts --id r1 --continue --from-stage one");
  expect(await project.shell(command)).toMatchObject({ code: 0, stdout: "7\n" });
});

test("--continue finds its run by id(args), and otherwise lists the runs", async () => {
  const project = await watchedProject(staged("id: ({ ticket }) => ticket,"));
  await project.awf(["run", "flow.ts", "--", "--ticket", "A"]);
  await project.write({ go: "" });
  const missing = await project.awf(["run", "flow.ts", "--continue"]);
  expect(missing.stderr).toMatch(/no-run: There is no run flow\/T.*\n {2}--id A {2}\(stopped\)/);
  expect((await project.awf(["run", "flow.ts", "--continue", "--", "--ticket", "A"])).code).toBe(0);

  await project.write(staged());
  expect((await project.awf(["run", "flow.ts", "--continue"])).stderr).toMatch(
    /needs the run's --id.*\n {2}--id A {2}\(completed\)/,
  );
});

test("flags that make no sense are refused, and start no attempt", async () => {
  const project = await watchedProject(staged());
  await project.awf(START);
  for (const [flags, error] of [
    [[], "Go on with --continue"],
    [["--redo"], "--redo goes with --continue"],
    [["--from-stage", "one"], "--from-stage goes with --continue"],
    [["--continue", "--redo", "--from-stage", "one"], "not both"],
    [["--continue", "--from-stage", "uno"], "Its stages: one, two"],
    [["--continue", "--budget", "lots"], "--budget is tokens"],
  ] as const) {
    expect(await project.json([...START, ...flags])).toMatchObject({
      exit: 2,
      error: expect.stringContaining(error),
    });
  }
  expect(await project.json(["runs", "r1"])).toMatchObject({ attempt: 1 });
});

test("a reply to a killed run is kept, and its printed command finishes the run from elsewhere", async () => {
  const project = await watchedProject(asking("[answer, process.cwd()]"));
  const running = project.start(ASK);
  await running.printed("awf reply");
  expect(await project.json(CONTINUE)).toMatchObject({ exit: 2, code: "taken" });
  running.kill("SIGKILL");
  await running.finished;

  const elsewhere = { cwd: project.home };
  const replied = await project.awf(["reply", "r1", "a", "Yes."], elsewhere);
  expect(replied).toMatchObject({ code: 0, stderr: expect.stringContaining("is interrupted") });
  expect(await project.awf(["tick"])).toMatchObject({ code: 0, stdout: "" });
  const continued = await project.shell(printedCommand(replied.stderr), elsewhere);
  expect(JSON.parse(continued.stdout)).toEqual(["Yes.", project.dir]);
});

test("--continue repairs a dead attempt itself, and keeps the recorded flags", async () => {
  const project = await watchedProject(asking());
  const running = project.start([...ASK, "--max-agents", "2", "--budget", "$5"]);
  await running.printed("awf reply");
  running.kill("SIGKILL");
  await running.finished;
  expect(await project.json([...CONTINUE, "--park"])).toMatchObject({ exit: 0, outcome: "parked" });
  await project.awf([...CONTINUE, "--budget", "2m"]);

  const kept = { maxAgents: 2, park: true, rehearse: join(project.dir, "scripts.ts") };
  expect((await project.entries("attempt-started")).slice(1)).toMatchObject([
    { launch: { ...kept, budget: { usd: 5 } } },
    { launch: { ...kept, budget: { tokens: 2_000_000 } } },
  ]);
});

test("a run is found from any folder, this project's first; two others are ambiguous", async () => {
  const files = staged();
  const project = await watchedProject({ "a/flow.ts": files["flow.ts"], "b/go": "" });
  const [a, b] = ["a", "b"].map((name) => ({ cwd: join(project.dir, name) }));
  await project.awf(START, a);
  expect(await project.json(["runs", "r1"])).toMatchObject({ outcome: "stopped" });
  expect((await project.awf(["inbox", "r1"])).stdout).toContain("stopped");
  expect((await project.awf(["logs", "r1"])).stdout).toContain("did one");
  expect(await project.json(["runs", "r1", "--cwd", "b"])).toMatchObject({ code: "no-run" });
  const again = ["run", "a/flow.ts", "--id", "r1", "--continue"];
  expect(await project.json(again)).toMatchObject({ attempt: 2 });

  await project.write({ "b/flow.ts": files["flow.ts"] });
  expect(await project.json(CONTINUE, b)).toMatchObject({ code: "no-run" });
  await project.awf(START, b);
  expect(await project.json(["runs", "r1"], b)).toMatchObject({ outcome: "completed" });
  expect(await project.json(["runs", "r1"])).toMatchObject({
    code: "ambiguous",
    choices: [a, b].map((place) => `flow/r1 in ${place?.cwd}/.awf/runs`),
  });
});

test("the configuration's runRoot moves the record, and the holder's commands run it only once", async () => {
  const project = await watchedProject({
    ...asking(),
    "awf.config.ts": 'console.error("configured"); export default { runRoot: "../record" };',
  });
  expect((await project.awf(["inbox"])).stderr).toContain("configured");
  const waiting = project.start(["inbox", "--open", "--wait", "60s"]);
  await project.awf([...ASK, "--park"]);
  expect(await waiting.finished).toMatchObject({
    stdout: expect.stringContaining("Ship?"),
    stderr: "",
  });
  expect((await project.awf(["runs"])).stdout).toContain("flow/r1");
  expect(await project.awf(["reply", "r1", "a", "Yes."])).toMatchObject({ code: 0, stderr: "" });
  await expect.poll(() => project.read("../record/flow/r1/output.json")).toContain("Yes.");
  await expect(project.read(".awf/runs/_record.db")).rejects.toThrow("ENOENT");
});
