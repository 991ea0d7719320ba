import { inbox, reply } from "@awf/client";
import { run, start } from "@awf/runner";
import { expect, test } from "vitest";
import { jsonLines, workflowFile } from "../test-support/index.ts";
import { served } from "../test-support/served.ts";
import { unattendedProject } from "../test-support/unattended-project.ts";
import { asking } from "../test-support/waiting-runs.ts";

const DOUBLES = `import { appendFileSync } from "node:fs";
Reflect.set(globalThis, "loadedHere", true);
${workflowFile(`args: z.object({ n: z.number() }),
  async run(wf, { n }) {
    await wf.step("work", () => appendFileSync("worked", "x"));
    if (n < 0) throw new Error("It is negative.");
    return { twice: n * 2, tokens: Object.keys(process.env).filter((name) => /^AWF_.*TOKEN$/.test(name)) };
  }`)}`;

test("start starts an id once, and leaves its caller's process as it was", async () => {
  const project = await unattendedProject({ "flow.ts": DOUBLES });
  const options = { file: "flow.ts", cwd: project.dir, id: "r1", args: { n: 2 } };
  const mine = () => [process.cwd(), process.eventNames(), Reflect.get(globalThis, "loadedHere")];
  const before = mine();
  const both = await Promise.all([start(options), start(options)]);
  expect(both.map(({ ref, created }) => `${ref} ${created}`).sort()).toEqual([
    "flow/r1 false",
    "flow/r1 true",
  ]);

  const ended = await run(options);
  expect(mine()).toEqual(before);
  expect(await project.read("worked")).toBe("x");
  const { stdout } = await project.awf([
    "run",
    "flow.ts",
    "--id",
    "r2",
    "--json",
    "--",
    "--n",
    "2",
  ]);
  expect([{ ...ended, ref: "flow/r2" }]).toStrictEqual(jsonLines(stdout));
  expect(await run({ ...options, id: "r3", args: { n: -1 } })).toMatchObject({
    outcome: "failed",
    reason: expect.stringContaining("It is negative."),
  });
});

test("start says why it refuses", async () => {
  const project = await unattendedProject({ "flow.ts": DOUBLES, "exits.ts": "process.exit(0);" });
  const refusal = (options: object) =>
    start({ file: "flow.ts", cwd: project.dir, ...options }).catch(({ message }) => message);
  expect(await refusal({ arg: {} })).toContain('"arg"');
  expect(await refusal({ args: { n: 1n } })).toContain("not JSON");
  expect(await refusal({ cwd: `${project.dir}/absent` })).toContain("does not exist");
  expect(await refusal({ args: { n: "2" } })).toContain("do not fit");
  expect(await refusal({ file: "exits.ts" })).toContain("exits.ts");
  await project.write({ "spins.ts": "for (;;);" });
  const hurried = { file: "spins.ts", env: { AWF_LOAD_TIMEOUT: "250ms" } };
  expect(await refusal(hurried)).toContain("did not finish loading in 500ms");
  expect(await project.statuses()).toEqual({});
});

test("run waits through a question, for which the run parks", async () => {
  const project = await unattendedProject(asking());
  const options = { file: "flow.ts", cwd: project.dir, id: "r1", rehearse: "scripts.ts" };
  expect(await run({ ...options, park: true })).toMatchObject({ outcome: "parked" });
  const ended = run(options);
  expect(await inbox({ cwd: project.dir, open: true })).toMatchObject([{ text: "Ship?" }]);
  await reply({ cwd: project.dir, run: "r1", agent: "a", text: "Yes." });
  expect(await ended).toMatchObject({ outcome: "completed", value: "Yes.", rehearsal: true });
});

test("run has its run woken, with its variables, though the service was stopped", async () => {
  const flow = `import { existsSync, writeFileSync } from "node:fs";
  ${workflowFile(`async run(wf) {
    await wf.step("work", async () => {
      if (existsSync("pid")) return;
      writeFileSync("pid", String(process.pid));
      await new Promise(() => {});
    });
    return process.env.GIVEN;
  }`)}`;
  const project = await unattendedProject({ "flow.ts": flow });
  const options = { file: "flow.ts", cwd: project.dir, id: "r1", env: { GIVEN: "kept" } };
  await start(options);
  await expect.poll(() => project.read("pid").catch(() => "")).not.toBe("");
  await project.awf(["service", "stop"]);
  process.kill(Number(await project.read("pid")), "SIGKILL");
  expect(await run(options)).toMatchObject({ outcome: "completed", value: "kept" });
});

const WEBHOOK = "an-invented-webhook-token";
const HOOK = { authorization: `Bearer ${WEBHOOK}` };
const events = (name: string) =>
  workflowFile(`events: { ci: z.object({ ok: z.boolean() }), "boss:reply": z.object({}) },
    args: z.object({ label: z.string().optional() }),
    async run(wf, { label }) {
      const seen = wf.state("seen", [label]);
      for await (const won of wf.select({ ci: wf.signal("ci") })) {
        seen.set([...seen.get(), won.ci.data]);
        if (won.ci.data.ok) return seen.get();
      }
    }`).replace('"flow"', JSON.stringify(name));

async function servedProject() {
  const project = await unattendedProject({
    "awf.config.ts": `export default { workflows: ["./flow.ts", { file: "pr.ts", sandbox: { write: ["."] } }] };`,
    "flow.ts": DOUBLES,
    "pr.ts": events("pr"),
    "private.ts": events("private"),
  });
  const env = { AWF_WEBHOOK_TOKEN: WEBHOOK, AWF_SERVE_TOKEN: "an-invented-main-token" };
  const { call } = await served(project, undefined, { env });
  const hook = (path: string, body?: object) => call(path, { body, headers: HOOK });
  return { project, call, hook };
}

test("a webhook starts a listed workflow once, by its name", async () => {
  const { project, call, hook } = await servedProject();
  const body = { workflow: "flow", id: "r1", args: { n: 2 } };
  expect(await hook("/api/start", body)).toEqual({
    http: 200,
    v: 1,
    ref: "flow/r1",
    created: true,
  });
  expect(await call("/api/start", { body })).toMatchObject({ http: 200, created: false });
  expect(await project.valueOf("flow/r1")).toEqual({ twice: 4, tokens: [] });

  for (const [wrong, http, code] of [
    [{ workflow: "private" }, 403, "not-listed"],
    [{ file: "private.ts" }, 400, "usage"],
    [{ args: ["--n", "2"] }, 400, "usage"],
    [{ args: { n: "2" } }, 400, "usage"],
    [{ id: "../r2" }, 400, "usage"],
    [{ id: "R1" }, 409, "taken"],
  ] as const)
    expect(await hook("/api/start", { ...body, id: "r2", ...wrong })).toMatchObject({ http, code });
  await project.write({ "flow.ts": "export default (" });
  const refused = await hook("/api/start", body);
  expect(refused).toMatchObject({ http: 503, code: "load" });
  expect(refused.error).not.toContain("export default");
  expect((await call("/api/start", { body })).error).toContain("export default");
  expect(await project.read("worked")).toBe("x");
});

test("a webhook's event may create a listed run, and its token can do nothing else", async () => {
  const { project, call, hook } = await servedProject();
  const event = { run: "pr/7", event: "ci", data: { ok: false }, eventId: "d1" };
  const creating = { ...event, create: true, args: { label: "seven" } };
  expect(await hook("/api/emit", event)).toMatchObject({ http: 404, code: "no-run" });
  expect(await hook("/api/emit", creating)).toMatchObject({ http: 200, outcome: "accepted" });
  expect(await call("/api/emit", { body: creating })).toMatchObject({ outcome: "duplicate" });
  expect((await call("/api/logs?run=pr/7")).entries[0]).toMatchObject({
    launch: { park: true, detached: true, sandbox: { spec: { write: ["."] } } },
  });

  await project.awf(["run", "private.ts", "--id", "7"]);
  for (const [path, body] of [
    ["/api/emit", { ...event, run: "private/7" }],
    ["/api/emit", { run: "pr/7", event: "boss:reply" }],
    ["/api/cancel", { run: "pr/7" }],
    ["/api/inbox", undefined],
  ] as const)
    expect(await hook(path, body)).toMatchObject({ http: 403 });

  await expect.poll(project.statuses).toMatchObject({ "pr/7": "parked" });
  await project.write({ "pr.ts": "export default (" });
  const kept = await hook("/api/emit", { ...event, data: { ok: true }, eventId: "d2" });
  expect(kept).toMatchObject({ http: 200, ok: false, outcome: "accepted" });
  expect(JSON.stringify(kept)).not.toContain("export default");
  await project.write({ "pr.ts": events("pr") });
  expect(await project.valueOf("pr/7")).toEqual(["seven", { ok: false }, { ok: true }]);
});
