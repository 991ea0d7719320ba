import { rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { inbox, reply } from "@awf/client";
import { expect, test } from "vitest";
import { SLOWLY, workflowFile } from "../test-support/index.ts";
import {
  ASK,
  asking,
  CONTINUE,
  printedCommand,
  START,
  watchedProject,
} from "../test-support/waiting-runs.ts";

const DAY_MS = 86_400_000;

/** Moves the wall clock by what `ahead` holds, and not the timers: what a laptop's sleep does. */
const JUMPING_CLOCK = `const { readFileSync } = require("node:fs");
const { now } = Date;
Date.now = () => now() + Number(readFileSync(__dirname + "/ahead", "utf8"));`;

test("a full disk fails the run in plain words, and it goes on once there is room", async () => {
  const project = await watchedProject({
    "flow.ts": workflowFile(`async run(wf) {
      let total = 0;
      for (let n = 0; n < 20; n++)
        total += (await wf.step("fetch", () => (console.log("did", n), "x".repeat(50_000)))).length;
      return total;
    }`),
  });
  const full = await project.shell(`ulimit -f 512; awf ${START.join(" ")}`);
  expect(full.code).toBe(1);
  expect(full.stderr).toMatch(/failed.*_record\.db .*disk is .*full/);

  const continued = await project.shell(printedCommand(full.stderr));
  const [before, after] = [full, continued].map(
    ({ stdout }) => stdout.match(/(?<=did )\d+/g) ?? [],
  );
  expect(continued.stdout, continued.stderr).toMatch(/\n1000000\n$/);
  // Only the step that could not be recorded runs twice.
  expect(before.length).toBeGreaterThan(1);
  expect([...before.slice(0, -1), ...after].map(Number)).toEqual([...Array(20).keys()]);
});

test("a reply that does not fit on the disk is not acknowledged, and can be sent again", async () => {
  const project = await watchedProject(asking());
  await project.awf([...ASK, "--park"]);
  const full = await project.shell(`ulimit -f 32; awf reply r1 a ${"x".repeat(16_000)}`);
  expect(full).toMatchObject({ stdout: "", stderr: expect.stringMatching(/disk is .*full/) });
  expect(full.code).not.toBe(0);
  await project.awf(["reply", "r1", "a", "Yes."]);
  expect(await project.reaches("completed")).toMatchObject({ value: "Yes." });
});

test("a record deleted under a waiting run fails it loudly", async () => {
  const project = await watchedProject(asking());
  const run = project.start(ASK);
  await run.printed("awf reply");
  await rm(join(project.dir, ".awf"), { recursive: true });
  const { code, stderr } = await run.finished;
  expect(code).toBe(1);
  expect(stderr).toMatch(/failed.*was deleted or replaced while in use.*--run-root/);
  expect(stderr).not.toContain("--continue");
});

test("a clock jump fires what is due, once, and a 60-day timer waits for its day", async () => {
  const project = await watchedProject({
    "clock.cjs": JUMPING_CLOCK,
    ahead: "0",
    "flow.ts": workflowFile(`async run(wf) {
      const end = wf.timer("end", "60d");
      let reminders = 0;
      while (!(await wf.race("next", { end, daily: "1d" })).end) wf.log("reminder " + ++reminders);
      return reminders;
    }`),
  });
  project.env.NODE_OPTIONS = `--require ${join(project.dir, "clock.cjs")}`;
  const jumpTo = (days: number) => project.shell(`echo ${days * DAY_MS} > next; mv next ahead`);

  const live = project.start(START);
  await expect.poll(() => project.entries("timer-set"), SLOWLY).toHaveLength(2);
  await jumpTo(59.5);
  await live.printed("reminder 1");
  await expect.poll(() => project.entries("timer-set"), SLOWLY).toHaveLength(3);
  live.kill("SIGTERM");
  expect((await live.finished).stderr).not.toMatch(/reminder 2|Warning/);

  const [{ time }] = await project.entries("timer-set");
  expect(await project.json([...CONTINUE, "--park"])).toMatchObject({ wakeAt: time });
  await jumpTo(59.99);
  expect(await project.awf(["tick"])).toMatchObject({ code: 0, stdout: "" });
  await jumpTo(90);
  expect((await project.awf(["tick"])).stdout).toContain("flow/r1 woken");
  expect(await project.reaches("completed")).toMatchObject({ attempt: 3, value: 1 });
});

test.each([[[]], [["--park"]]])(
  "a reply and its timeout have one winner, for sender and agent alike (%j)",
  async (flags) => {
    const offsets = [-400, -40, -20, -10, -5, -2, 0, 5];
    const project = await watchedProject({
      "flow.ts": workflowFile(`async run(wf) {
        const to = await wf.participants.connect({ key: "boss" });
        return wf.parallel(${JSON.stringify(offsets)}, async (_offset, n) => {
          const from = await wf.agents.open({ key: "a" + n, runtime: "codex" });
          await wf.messages.allow({ from, to, purpose: "Ask.", timeout: "1.5s" });
          return (await from.run({ prompt: "Go." })).outcome.value;
        });
      }`),
      "scripts.ts": `import { answer } from "@awf/testing";
        export default { agents: { "*": answer(async (turn) =>
          (await turn.send("boss", "Ship?", { awaitReply: true })).text ?? "expired") } };`,
    });
    const place = { cwd: project.dir, run: "r1" };
    project.start([...ASK, ...flags]);
    const questions = async () => (await project.entries("message")).filter(({ asks }) => asks);
    await expect.poll(questions, SLOWLY).toHaveLength(offsets.length);

    const asked = await questions();
    const told = await Promise.all(
      offsets.map(async (offset, n) => {
        const { id, asks } = asked.find(({ from }) => from === `a${n}`);
        await setTimeout(Math.max(0, asks.timeoutAt + offset - Date.now()));
        return reply({ ...place, agent: `a${n}`, to: id, text: "Yes." }).then(
          () => "Yes.",
          ({ code }) => code,
        );
      }),
    );
    await project.awf(["tick"]);
    expect((await project.reaches("completed")).value).toEqual(told);
    expect(told.at(-1)).toBe("expired");
    expect(await inbox({ ...place, open: true })).toEqual([]);
  },
);
