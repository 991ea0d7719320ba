import { expect, test } from "vitest";
import { jsonLines, workflowFile } from "../test-support/index.ts";
import {
  ASK,
  asking,
  printedCommand,
  START,
  watchedProject,
} from "../test-support/waiting-runs.ts";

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

  const replied = await project.shell(printedCommand(parked.stderr, "answer").replace("…", "Go"));
  expect(replied.stdout).toContain("and woke the run");
  expect(await project.reaches("completed")).toMatchObject({ attempt: 2, value: "Go" });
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

test("tick --watch holds a run after three crashes, and its `next` goes on", async () => {
  const project = await watchedProject(
    sleeper('if (!existsSync("fixed")) process.kill(process.pid, "SIGKILL"); return "up";'),
  );
  const watcher = project.start(["tick", "--watch"]);
  await project.awf([...START, "--park"]);
  await watcher.printed("flow/r1 is held (crashing)");
  expect((await project.awf(["runs"])).stdout).toContain("parked (held)");
  const { held, ...run } = await project.json(["runs", "r1"]);
  expect(run).toMatchObject({ attempt: 4, givenUp: true, wakeAt: expect.any(Number) });
  expect(held.why).toContain("its process died");
  expect((await project.awf(["inbox"])).stdout).toContain(`next: ${held.next}`);

  await project.write({ fixed: "" });
  expect(await project.shell(held.next, { cwd: project.home })).toMatchObject({ stdout: "up\n" });
  expect(await project.json(["runs", "r1"])).not.toHaveProperty("givenUp");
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

test.for(["--attempt", "--wake"])("%s, typed by hand, is refused", async (flag) => {
  const project = await watchedProject({});
  expect(await project.awf([flag], { input: "not a handover" })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`${flag} is awf's own`),
  });
});
