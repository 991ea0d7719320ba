import { rename } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { jsonLines, workflowFile } from "./test-support/index.ts";
import {
  ASK,
  asking,
  CONTINUE,
  printedCommand,
  START,
  watchedProject,
} from "./test-support/waiting-runs.ts";

/** Parks on a timer, then does `then`. */
const sleeper = (then: string, time = "2s") => ({
  "flow.ts": `import { existsSync } from "node:fs";\n${workflowFile(
    `async run(wf) { await wf.sleep("nap", "${time}"); ${then} }`,
  )}`,
});

test("a parked run says what wakes it, and the reply alone finishes it", async () => {
  const project = await watchedProject(asking());
  const parked = await project.awf([...ASK, "--park"]);
  expect(parked).toMatchObject({ code: 0, stderr: expect.stringContaining("flow/r1 parked") });
  expect((await project.awf(["inbox"])).stdout).toContain("· flow/r1 parked (attempt 1)");

  const replied = await project.shell(printedCommand(parked.stderr, "answer"));
  expect(replied.stdout).toContain("and woke the run");
  expect(await project.reaches("completed")).toMatchObject({ attempt: 2, value: "…" });
  await expect
    .poll(() => project.read(".awf/runs/flow/r1/wake.log"))
    .toMatch(/woken \(attempt 2\)[^$]*flow\/r1 completed/);
});

test("a woken attempt has the run's variables, from the waker or .env, and nothing else", async () => {
  const project = await watchedProject({
    ...asking("{ ...process.env }"),
    ".env": "\uFEFFexport BOTH=file\r\nSAVED='from # file'\r\nUNNAMED=file\r\nPATH=/nowhere\r\n",
  });
  const secret = "first-value";
  const env = { BOTH: secret, SAVED: secret, LOST: secret, AWF_TREE_x: "1" };
  await project.awf([...ASK, "--park"], { env });
  expect(JSON.stringify(await project.entries("attempt-started"))).not.toContain(secret);

  await project.awf(["reply", "r1", "a", "Yes."], {
    env: { BOTH: "waker", EXTRA: "waker", PATH: "/waker", AWF_TREE_x: "2" },
  });
  const { value } = await project.reaches("completed");
  const { __CF_USER_TEXT_ENCODING: _addedByMacOs, ...seen } = value;
  expect(seen).toEqual({ ...project.env, BOTH: "waker", SAVED: "from # file" });
  const [first, second] = await project.entries("attempt-started");
  expect(second.launch).toEqual(first.launch);
});

test("tick leaves a run until it is due, and several wakers start one attempt", async () => {
  const project = await watchedProject({
    ...sleeper('return "up";'),
    "later.ts": sleeper("", "60d")["flow.ts"],
  });
  await project.awf(["run", "later.ts", "--id", "later", "--park"]);
  const { wakeAt } = await project.json([...START, "--park"]);
  await expect.poll(() => Date.now()).toBeGreaterThan(wakeAt);

  const ticks = await Promise.all(
    [1, 2, 3].map(() => project.awf(["tick", "--json"], { cwd: project.home })),
  );
  expect(ticks.map(({ code }) => code)).toEqual([0, 0, 0]);
  const told = ticks.flatMap(({ stdout }) => jsonLines(stdout));
  expect(new Set(told.map(({ ref, outcome }) => `${ref} ${outcome}`))).toEqual(
    new Set(["flow/r1 woken"]),
  );
  expect(await project.reaches("completed")).toMatchObject({ attempt: 2, value: "up" });
  expect(await project.entries("wake-failed")).toEqual([]);
  expect(await project.json(["runs", "later"])).toMatchObject({ attempt: 1, outcome: "parked" });
});

test("tick --watch wakes a run that starts later, and gives up on it after three crashes", async () => {
  const project = await watchedProject(
    sleeper('if (!existsSync("fixed")) process.kill(process.pid, "SIGKILL"); return "up";'),
  );
  const watcher = project.start(["tick", "--watch"]);
  await project.awf([...START, "--park"]);
  await watcher.printed("flow/r1 woken");
  await expect
    .poll(async () => (await project.awf(["runs"])).stdout)
    .toContain("interrupted (given up)");
  expect(await project.awf(["tick"])).toMatchObject({ code: 0, stdout: "" });
  expect(await project.json(["runs", "r1"])).toMatchObject({ attempt: 4, givenUp: true });

  await project.write({ fixed: "" });
  expect(await project.json(CONTINUE)).toMatchObject({ attempt: 5, value: "up" });
});

test("a wake that cannot start is recorded once, and the answer is kept", async () => {
  const files = asking();
  const project = await watchedProject(files);
  await project.awf([...ASK, "--park"]);

  await project.write({ "flow.ts": "export default {{" });
  expect(await project.awf(["reply", "r1", "a", "Yes."])).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/was not woken: .*did not load[^$]*continue: awf run flow.ts/),
  });
  await project.write({ "flow.ts": "process.exit(7);" });
  expect(await project.json(["tick"])).toMatchObject({
    exit: 1,
    why: expect.stringContaining("exit code 7"),
  });
  expect(await project.entries("wake-failed")).toHaveLength(2);

  await project.write(files);
  expect(await project.json(["tick"])).toMatchObject({ exit: 0, outcome: "woken" });
  expect(await project.reaches("completed")).toMatchObject({ value: "Yes." });
});

test("a run whose folder has moved says so, and goes on with --cwd", async () => {
  const project = await watchedProject(asking());
  await project.write({ "old/.keep": "" });
  await project.awf([...ASK, "--park", "--cwd", "old"]);
  await rename(join(project.dir, "old"), join(project.dir, "new"));
  const replied = await project.awf(["reply", "r1", "a", "Yes.", "--cwd", "new"]);
  expect(replied.stderr).toContain("/old is gone");
  expect((await project.shell(printedCommand(replied.stderr))).stderr).toContain("with --cwd");
  expect(await project.json([...CONTINUE, "--cwd", "new"])).toMatchObject({ value: "Yes." });
});

test("an attempt that is slow to leave does not overwrite a later one's files", async () => {
  const project = await watchedProject({
    "flow.ts": `import { existsSync } from "node:fs";\n${workflowFile(`events: { go: z.object({}) },
      async report(_value, { outcome }) {
        while (outcome === "parked" && !existsSync("leave")) await new Promise((r) => setTimeout(r, 20));
        return outcome;
      },
      run: async (wf) => void (await wf.receive()),`)}`,
  });
  const first = project.start(START);
  await first.printed("parked");
  await project.awf(["emit", "r1", "go"]);
  const report = () => project.read(".awf/runs/flow/r1/report.md");
  await expect.poll(report).toBe("completed");
  await project.write({ leave: "" });
  await first.finished;
  expect(await report()).toBe("completed");
});
