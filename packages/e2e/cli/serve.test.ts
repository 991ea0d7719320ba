import { openStore } from "@awf/store-sqlite";
import { serve } from "@awf/web";
import { expect, onTestFinished, test } from "vitest";
import { jsonLines, scratchProject, workflowFile } from "../test-support/index.ts";
import { served } from "../test-support/served.ts";
import { ASK, asking, START, watchedProject } from "../test-support/waiting-runs.ts";

const REPLY = { run: "r1", agent: "a", text: "Yes." };
const refused = (http: number, code: string, error = "") => ({
  http,
  v: 1,
  code,
  error: expect.stringContaining(error),
});

test("a request that is not the holder's, or is malformed, is refused and answers nothing", async () => {
  const project = await watchedProject(asking());
  await project.awf([...ASK, "--park"]);
  const { call, url, token } = await served(project, [
    "--port",
    "0",
    "--origin",
    "https://awf.test",
  ]);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  const { port } = new URL(url);

  for (const [headers, refusal] of [
    [{ authorization: undefined }, refused(401, "unauthorized")],
    [{ authorization: `Bearer ${token}x` }, refused(401, "unauthorized")],
    [{ origin: "https://other.test" }, refused(403, "forbidden", "other.test")],
    [{ origin: "http://127.0.0.1:1" }, refused(403, "forbidden")],
    [{ origin: "null" }, refused(403, "forbidden")],
    [{ host: `other.test:${port}` }, refused(403, "forbidden", "--origin")],
    [{ host: "other.test", origin: "http://other.test" }, refused(403, "forbidden")],
  ] as const) {
    for (const path of ["/api/inbox?open=1", "/api/stream", "/api/unknown"])
      expect(await call(path, { headers })).toEqual(refusal);
    expect(await call("/api/reply", { headers, body: REPLY })).toEqual(refusal);
  }
  expect(await call("/", { headers: { host: "other.test" } })).toEqual(refused(403, "forbidden"));

  const huge = { ...REPLY, author: "x".repeat(3 * 1024 * 1024) };
  for (const [body, refusal] of [
    [huge, refused(413, "too-large", "1 MiB")],
    [{ ...REPLY, text: "x".repeat(17_000) }, refused(413, "too-large", "16")],
    ["{", refused(400, "usage", "not JSON")],
    [Buffer.from('{"text":"\xff"}', "latin1"), refused(400, "usage", "UTF-8")],
    [null, refused(400, "usage", "JSON object")],
    [{ run: "r1", agent: "a" }, refused(400, "usage", "`text` is needed")],
    [{ ...REPLY, to: 1.1 }, refused(400, "usage", "`to` must be a string")],
    [{ ...REPLY, runRoot: project.home }, refused(400, "usage", 'no field "runRoot"')],
    [{ ...REPLY, text: " " }, refused(400, "empty")],
    [{ ...REPLY, run: "r2" }, refused(404, "no-run")],
    [{ ...REPLY, to: "1.9" }, refused(409, "expired")],
  ] as const) {
    expect(await call("/api/reply", { body })).toEqual(refusal);
  }
  const unsized = { "transfer-encoding": "chunked" };
  expect(await call("/api/reply", { body: huge, headers: unsized })).toMatchObject({ http: 413 });
  expect(await call("/api/reply")).toEqual(refused(405, "usage", "POST"));
  expect(await call("/api/runs?limit=-1")).toEqual(refused(400, "usage", "`limit`"));
  expect(await call("/api/inbox?wait=5")).toEqual(refused(400, "usage", "duration"));
  expect(await call("/package.json")).toEqual(refused(404, "not-found"));

  const items = jsonLines((await project.awf(["inbox", "--open", "--json"])).stdout);
  expect(items).toMatchObject([{ text: "Ship?" }]);
  for (const headers of [
    { origin: url },
    { host: "localhost:9", origin: "http://localhost:9" },
    { host: "awf.test", origin: "https://awf.test" },
  ]) {
    expect(await call("/api/inbox?open=1", { headers })).toEqual({ http: 200, v: 1, items });
  }
  const policy = (await fetch(url)).headers.get("content-security-policy");
  expect(policy).toMatch(/^default-src 'none'; script-src 'self';/);
});

test("the stream starts before any run, and resumes by cursor on another server", async () => {
  const project = await watchedProject(asking());
  const first = await served(project);
  const early = await first.stream("?after=now");
  await project.awf([...ASK, "--park"]);
  await expect.poll(() => early.at(-1)?.data.outcome).toBe("parked");
  const cursor = early.find(({ data }) => data.asks)?.id;
  first.process.kill("SIGTERM");
  expect((await first.process.finished).code).toBe(0);

  const { call, stream, token } = await served(project);
  expect(token).not.toBe(first.token);
  const fresh = await stream("?after=now");
  expect(await call("/api/reply", { body: { ...REPLY, author: "hook" } })).toMatchObject({
    http: 200,
    id: "1.1",
    waking: { outcome: "woken" },
  });
  await expect.poll(() => fresh.at(-1)?.data.outcome).toBe("completed");
  expect(fresh[1]?.data).toMatchObject({ kind: "answered", via: "web", author: "hook" });

  const missed = jsonLines((await project.awf(["inbox", "--json", "--after", `${cursor}`])).stdout);
  const expected = [
    { event: "ready", id: cursor, data: {} },
    ...missed.map((data) => ({ event: "message", id: data.cursor, data })),
  ];
  const byQuery = await stream(`?after=${cursor}`);
  const byHeader = await stream("?after=now", { headers: { "last-event-id": cursor } });
  await expect.poll(() => [byQuery, byHeader]).toEqual([expected, expected]);
  expect(await call("/api/stream?after=other-1")).toEqual(refused(400, "cursor"));
});

test("it wakes a run when its timer is due, and a webhook's event counts once", async () => {
  const project = await watchedProject({
    "flow.ts": workflowFile(`events: { ci: z.object({ ok: z.boolean() }) },
      async run(wf) {
        // However slow the first process is, it has to park on a timer.
        do await wf.sleep("nap", "1s"); while (process.env.FIRST);
        const { ci } = await wf.race("ci", { ci: wf.signal("ci") });
        return { ...ci.data, token: process.env.AWF_SERVE_TOKEN ?? "unseen" };
      }`),
  });
  const env = { AWF_SERVE_TOKEN: "a-lasting-token-for-hooks" };
  await project.awf(START, { env: { ...env, FIRST: "1" } });
  const { call, process, token } = await served(project, undefined, { env });
  expect(token).toBe(env.AWF_SERVE_TOKEN);
  await process.printed("flow/r1 woken");

  const emit = (data: unknown, eventId = "812") =>
    call("/api/emit", { body: { run: "flow/r1", event: "ci", data, eventId } });
  expect(await emit({ ok: "yes" })).toEqual(refused(400, "event", "ok: "));
  const deep = JSON.parse("[".repeat(101) + "]".repeat(101));
  expect(await emit(deep)).toEqual(refused(400, "event", "100 levels"));
  expect(await emit({ ok: true })).toMatchObject({ http: 200, ok: true, outcome: "accepted" });
  expect(await emit({ ok: false })).toMatchObject({ http: 200, outcome: "duplicate" });
  await expect
    .poll(() => call("/api/run?run=r1"))
    .toMatchObject({ outcome: "completed", value: { ok: true, token: "unseen" } });
  expect(await emit({ ok: true }, "813")).toMatchObject({ http: 409, outcome: "refused" });

  const { entries } = await call("/api/logs?run=r1");
  expect((await call("/api/logs?run=r1&after=2")).entries).toEqual(entries.slice(2));
  expect((await call("/api/runs?search=FLOW+r1&status=completed")).runs).toHaveLength(1);
  expect((await call("/api/runs?status=running,parked")).runs).toEqual([]);
});

test("it says why it cannot start", async () => {
  const project = await scratchProject();
  const running = project.start(["serve", "--port", "0"]);
  await running.printed(/^http:\S+\/#token=[\w-]{32}\n/);
  for (const [flags, env, cause] of [
    [["--port", new URL(running.stdout).port], {}, "is in use"],
    [["--port", "80a"], {}, "from 0 to 65535"],
    [["--origin", "awf.test"], {}, "is not an origin"],
    [[], { AWF_SERVE_TOKEN: "short" }, "16 or more"],
  ] as const) {
    const finished = await project.awf(["serve", ...flags], { env });
    expect(finished).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  }
});

test("it serves a store that is handed in, and leaves it open", async () => {
  const project = await watchedProject(asking());
  await project.awf([...ASK, "--park"]);
  const store = await openStore(`${project.dir}/.awf/runs`);
  onTestFinished(() => store.close());
  const { url, token, close } = await serve({ store, port: 0 });
  onTestFinished(close);
  const headers = { authorization: `Bearer ${token}` };
  const body = JSON.stringify({ run: "r1" });
  const cancelled = await fetch(`${url}/api/cancel`, { method: "POST", headers, body });
  expect(await cancelled.json()).toEqual({ v: 1, ref: "flow/r1", status: "cancelled" });

  const stream = await fetch(`${url}/api/stream?changes=1`, { headers });
  await close();
  expect(await stream.text()).toContain("event: ready");
  expect(await store.runs()).toMatchObject([{ status: "cancelled" }]);
});
