import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, inject, test } from "vitest";
import { jsonLines, WAITS, workflowFile } from "../test-support/index.ts";
import { ASK, asking, CONTINUE, START } from "../test-support/waiting-runs.ts";
import { team } from "./machines.ts";

const ALONE = { workers: false };

test("a run is read, messaged and answered from another machine, and no file or entry has the password", async () => {
  const { machine, store } = await team(asking(), ALONE);
  const [desk, laptop] = [await machine("desk"), await machine("laptop")];
  const run = desk.start(ASK);

  expect(await laptop.json("inbox", "--open", "--wait", "2m")).toMatchObject([{ text: "Ship?" }]);
  expect(await laptop.json("runs")).toMatchObject([{ runs: [{ status: "running" }] }]);
  const logs = laptop.start(["logs", "r1", "--follow"]);
  // Refused by the run's own rules, so it got there.
  expect(await laptop.json("send", "r1", "nobody", "Hi.")).toMatchObject([
    { code: "unknown-agent" },
  ]);
  // From outside the project, which this machine now knows only by --cwd.
  const reply = ["reply", "r1", "a", "Ship.", "--cwd", laptop.dir];
  expect((await laptop.awf(reply, { cwd: laptop.home })).code).toBe(0);
  expect(await run.finished).toMatchObject({ code: 0, stdout: "Ship.\n" });
  expect((await logs.finished).stdout).toContain("✓ flow/r1 completed");

  const files = readdirSync(dirname(desk.dir), { recursive: true, withFileTypes: true })
    .filter((file) => file.isFile())
    .map((file) => join(file.parentPath, file.name))
    .filter((file) => !file.includes("node_modules"));
  expect(files.filter((file) => /_record\.db|output\.json/.test(file))).toHaveLength(1);
  const kept = files.map((file) => readFileSync(file, "utf8"));
  kept.push(JSON.stringify(await store.read("flow/r1", 0)));
  expect(kept.join()).not.toContain(new URL(inject("postgres")).password);
});

test("awf serve on a machine that is new to the project answers another's run", async () => {
  const { machine } = await team(asking(), ALONE);
  const [desk, server] = [await machine("desk"), await machine("server")];
  const run = desk.start(ASK);
  const serving = server.start(["serve", "--port", "0", "--json"]);
  await serving.printed(/\}\n/);
  const { url, token } = JSON.parse(serving.stdout);
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };

  const open = async () => (await fetch(`${url}/api/inbox?open=1`, { headers })).json();
  await expect.poll(open).toMatchObject({ items: [{ text: "Ship?" }] });
  const body = JSON.stringify({ run: "r1", agent: "a", text: "Ship." });
  expect((await fetch(`${url}/api/reply`, { method: "POST", headers, body })).status).toBe(200);
  expect(await run.finished).toMatchObject({ code: 0, stdout: "Ship.\n" });
});

test("a parked run is woken only by the machine that has its files", async () => {
  const flow = workflowFile(
    `events: { go: z.object({}) }, run: async (wf) => (await wf.receive()).length`,
  );
  const { machine, reaches, entries } = await team({ "flow.ts": flow }, ALONE);
  const [desk, laptop] = [await machine("desk"), await machine("laptop")];
  await desk.awf(START);

  expect(await laptop.json("emit", "r1", "go")).toMatchObject([
    { outcome: "accepted", ok: false, why: expect.stringContaining("last ran on desk") },
  ]);
  expect(await laptop.json("tick")).toEqual([]);
  expect(await desk.json("tick")).toMatchObject([{ outcome: "woken" }]);
  await reaches("flow/r1", "completed");
  expect(await entries("flow/r1", "wake-failed")).toEqual([]);
});

test("another machine finds a killed attempt by its lease, continues the run, and is cancelled from the first", async () => {
  const { machine, endings } = await team({ "flow.ts": WAITS }, { ...ALONE, lease: "3s" });
  const [desk, laptop] = [await machine("desk"), await machine("laptop")];
  const first = desk.start(START);
  await first.printed("waiting");
  first.kill("SIGKILL");
  expect((await laptop.awf(["logs", "r1", "--follow"])).stdout).toContain("its process died");

  await laptop.write({ "awf.config.ts": (await laptop.read("awf.config.ts")).replace("3s", "1m") });
  const second = laptop.start([...CONTINUE, "--cwd", laptop.dir]);
  await second.printed("stage hold");
  expect(await desk.json("cancel", "r1")).toMatchObject([{ outcome: "cancelled" }]);
  expect((await second.finished).code).toBe(130);
  expect(await endings("flow/r1")).toEqual(["interrupted", "cancelled"]);
});

test("awf migrate copies every entry, can be repeated, and leaves a question that can be answered", async () => {
  const { machine, config, store, reaches } = await team(asking(), ALONE);
  const desk = await machine("desk");
  const notify = 'notify: [{ command: ["tee", "-a", "told.jsonl"] }],';
  await desk.write({ "awf.config.ts": `export default { ${notify} };` });
  await desk.awf([...ASK, "--park"]);
  const live = desk.start(["run", "flow.ts", "--id", "live", "--rehearse", "scripts.ts"]);
  await live.printed("Ship?");
  const before = await desk.json("logs", "r1");
  expect(await desk.json("migrate")).toMatchObject([{ code: "usage" }]);

  const told = async () =>
    jsonLines(await desk.read("told.jsonl")).map((it) => `${it.ref} ${it.on}`);
  await expect.poll(told).toEqual(["flow/r1 question", "flow/live question"]);

  await desk.write({ "awf.config.ts": config.replace("store:", `${notify} store:`) });
  expect(await desk.json("migrate")).toMatchObject([
    { ref: "flow/r1", outcome: "copied" },
    { ref: "flow/live", outcome: "refused", why: expect.stringContaining("running") },
  ]);
  expect((await store.read("flow/r1", 0)).map((it) => ({ v: 1, ref: "flow/r1", ...it }))).toEqual(
    before,
  );
  expect(await store.notes?.list("")).toHaveLength(1);
  expect((await desk.awf(["reply", "r1", "a", "Ship."])).stdout).toContain("woke the run");
  await reaches("flow/r1", "completed");
  await expect.poll(told).toEqual(["flow/r1 question", "flow/live question", "flow/r1 completed"]);

  live.kill("SIGKILL");
  await live.finished;
  expect(await desk.json("migrate")).toMatchObject([{ outcome: "present" }, { outcome: "copied" }]);
  expect(await store.openQuestions()).toMatchObject([{ ref: "flow/live" }]);
});
