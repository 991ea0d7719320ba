import { cp, readFile, rename } from "node:fs/promises";
import { join } from "node:path";
import { runs } from "@awf/client";
import { openRecord } from "@awf/client/coordinator";
import { updateNote } from "@awf/core/internal";
import { listSchedules, startDueSchedules } from "@awf/runner/internal/schedules";
import { expect, test, vi } from "vitest";
import { isRunning, jsonLines, workflowFile } from "../test-support/index.ts";
import { unattendedProject } from "../test-support/unattended-project.ts";

/** Works until the file `go` is there, unless `quick`. */
const FLOW = `import { existsSync, appendFileSync } from "node:fs";
${workflowFile(`args: z.object({ quick: z.boolean().default(false) }),
  async run(wf, { quick }) {
    await wf.step("work", async () => {
      appendFileSync("worked", "x");
      while (!quick && !existsSync("go")) await new Promise((done) => setTimeout(done, 20));
    });
    const { FROM_FILE, OTHER_PROJECTS, AWF_WEBHOOK_TOKEN } = process.env;
    return { cwd: process.cwd(), FROM_FILE, OTHER_PROJECTS, AWF_WEBHOOK_TOKEN };
  }`)}`;

/** Far off, so that only the test's own clock gets there, and the service's does not. */
const NIGHTLY = ["schedule", "add", "flow.ts", "--cron", "0 0 2 * * * 2090", "--tz", "UTC"];
/** The service would finish a slot that the test's ticker has claimed, and might be first. */
const STOP_SERVICE = ["service", "stop"];
const night = (day: number) => Date.UTC(2090, 0, day, 2);
const refOf = (day: number) => `flow/flow-2090010${day}T020000Z`;

function tickAt(now: number, project: string) {
  vi.useFakeTimers({ toFake: ["Date"], now });
  return startDueSchedules({ project, warn: expect.unreachable }).finally(() => vi.useRealTimers());
}

const pastRef = (day: number) => `flow/flow-2020010${day}T020000Z`;

/** Makes a night in 2020 the only slot, so that the real clock finds it missed. */
async function backdate(project: string, day: number): Promise<void> {
  const store = await openRecord(join(project, ".awf/runs"));
  const past = { cron: `0 0 2 ${day} 1 * 2020`, addedAt: 0 };
  if (store.notes)
    await updateNote(store.notes, "schedule/flow", (value) => ({ ...(value as object), ...past }));
  await store.close();
}

test("two tickers start the latest missed slot once, and skip one while its run works", async () => {
  const env = "FROM_FILE=kept\nAWF_WEBHOOK_TOKEN=0123456789abcdef\nB_API_KEY=invented\n";
  const project = await unattendedProject({ "flow.ts": FLOW, ".env": env });
  const logins = { A_API_KEY: "invented-secret", B_API_KEY: "invented" };
  const added = await project.awf([...NIGHTLY, "--json"], { env: logins });
  expect(jsonLines(added.stdout)).toMatchObject([
    { v: 1, name: "flow", nextAt: night(1), missingVariables: ["A_API_KEY"] },
  ]);
  expect(added.stderr).toContain("A_API_KEY");
  expect((await project.shell("grep -r invented-secret .awf ~/.awf")).stdout).toBe("");

  await project.awf(STOP_SERVICE);
  vi.stubEnv("OTHER_PROJECTS", "secret");
  vi.useFakeTimers({ toFake: ["Date"], now: night(3) + 5000 });
  const tick = () => startDueSchedules({ project: project.dir, warn: expect.unreachable });
  const both = await Promise.all([tick(), tick()]).finally(() => vi.useRealTimers());
  expect(both.flatMap(({ slots }) => slots)).toMatchObject([{ outcome: "started", ref: refOf(3) }]);
  expect(both.map(({ nextAt }) => nextAt)).toEqual([night(4), night(4)]);

  expect((await tickAt(night(4), project.dir)).slots).toMatchObject([{ outcome: "skipped" }]);
  expect((await project.awf(["schedule", "list"])).stdout).toContain(
    `skipped: ${refOf(3)} was still working.`,
  );
  await project.write({ go: "" });
  expect(await project.valueOf(refOf(3))).toEqual({ cwd: project.dir, FROM_FILE: "kept" });
  expect(await tickAt(night(4) + 1000, project.dir)).toEqual({ slots: [], nextAt: night(5) });
  expect(await project.read("worked")).toBe("x");
});

test("a slot whose file does not load is held and told of, and only the latest goes on once it loads", async () => {
  const config = `import { appendFileSync } from "node:fs";
    export default { notify: [{ on: ["held"], send: (item) => appendFileSync("told", JSON.stringify(item)) }] };`;
  const project = await unattendedProject({ "flow.ts": FLOW, "awf.config.ts": config });
  await project.awf([...NIGHTLY, "--", "--quick"]);
  await project.awf(STOP_SERVICE);
  await project.write({ "flow.ts": "export default (" });
  for (const day of [1, 2]) {
    await backdate(project.dir, day);
    expect((await project.awf(["tick"])).code).toBe(0);
    await expect.poll(() => project.read("told").catch(() => "")).toContain(pastRef(day));
  }
  expect(await runs({ cwd: project.dir, held: true })).toMatchObject([
    { ref: pastRef(2), held: { code: "load", why: expect.stringContaining("Syntax error") } },
  ]);

  await project.write({ "flow.ts": FLOW });
  await project.valueOf(pastRef(2));
  expect(await project.statuses()).toEqual({
    [pastRef(1)]: "cancelled",
    [pastRef(2)]: "completed",
  });
  expect(await project.read("worked")).toBe("x");
});

test("a slot never starts without its sandbox, and starts where the project now is, but not in a copy", async () => {
  const project = await unattendedProject({ "flow.ts": FLOW, "box.json": "{}" });
  await project.awf([...NIGHTLY, "--sandbox", "box.json", "--", "--quick"]);
  await project.awf(STOP_SERVICE);
  await project.write({ "box.json": "{" });
  const failed = { outcome: "failed", why: expect.stringContaining("box.json") };
  expect(await tickAt(night(1), project.dir)).toMatchObject({
    slots: [failed],
    nextAt: night(1) + 60_000,
  });
  expect(await listSchedules({ cwd: project.dir })).toMatchObject([{ slots: [failed] }]);

  await project.write({ "box.json": "{}" });
  const moved = `${project.dir}-moved`;
  await rename(project.dir, moved);
  expect((await tickAt(night(1) + 60_000, moved)).slots).toMatchObject([{ ref: refOf(1) }]);
  const output = join(moved, ".awf/runs", refOf(1), "output.json");
  await expect.poll(() => readFile(output, "utf8").catch(() => "")).toContain(`"cwd": "${moved}"`);

  // The run saves its output before it closes the record, whose side files then go.
  const logs = await project.awf(["logs", refOf(1), "--json"], { cwd: moved });
  const { pid } = jsonLines(logs.stdout).find(({ type }) => type === "attempt-started").process;
  await expect.poll(() => isRunning(pid)).toBe(false);
  await project.awf(STOP_SERVICE, { cwd: moved });
  await cp(moved, project.dir, { recursive: true });
  expect((await tickAt(night(2), project.dir)).slots).toMatchObject([
    { outcome: "skipped", why: expect.stringContaining(`a copy of the one in ${moved}`) },
  ]);
});

test("a tick that is killed while it starts a slot neither loses nor doubles it", async () => {
  // The first load after `hang` is there removes that file, and never ends.
  const flow = `import { rmSync } from "node:fs";
    ${FLOW}
    if (existsSync("hang")) { rmSync("hang"); await new Promise(() => {}); }`;
  const project = await unattendedProject({ "flow.ts": flow });
  await project.awf([...NIGHTLY, "--", "--quick"]);
  await project.awf(STOP_SERVICE);
  await project.write({
    hang: "",
    "clock.cjs": `if (process.argv[2] === "tick") Date.now = () => ${night(1)};`,
  });
  const env = { NODE_OPTIONS: `--require ${project.dir}/clock.cjs` };
  const killed = project.start(["tick"], { env, cwd: project.home });
  await expect.poll(() => project.read("hang").catch(() => "gone")).toBe("gone");
  killed.kill("SIGKILL");
  await killed.finished;
  expect(await listSchedules({ cwd: project.dir })).toMatchObject([
    { slots: [{ outcome: "starting" }] },
  ]);

  const watcher = project.start(["tick", "--watch", "--json"], { env, cwd: project.home });
  await watcher.printed("}\n");
  expect(jsonLines(watcher.stdout)).toMatchObject([
    { v: 1, schedule: "flow", slot: night(1), outcome: "started", ref: refOf(1) },
  ]);
  await project.valueOf(refOf(1));
  expect(await project.read("worked")).toBe("x");
});

test("add refuses what could not run, and remove ends a schedule", async () => {
  const project = await unattendedProject({ "flow.ts": FLOW });
  const refusal = async (...words: string[]) => {
    const { code, stderr } = await project.awf(words);
    return `${code} ${stderr}`;
  };
  expect(await refusal("schedule", "add", "flow.ts")).toMatch(/^2 .*--cron/);
  expect(await refusal(...NIGHTLY, "--args", '{"quick":3}')).toMatch(/^2 .*do not fit/);
  await project.awf(NIGHTLY);
  expect(await refusal(...NIGHTLY, "--name", "FLOW")).toMatch(/^1 .*already/);
  expect(await refusal("schedule", "remove", "other")).toMatch(/^1 .*schedules there: flow/);
  expect((await project.awf(["schedule", "remove", "flow"])).code).toBe(0);
  expect(await tickAt(night(1), project.dir)).toEqual({ slots: [] });
});
