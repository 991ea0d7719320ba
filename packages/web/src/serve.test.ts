import { once } from "node:events";
import { request } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { servedRecord } from "./test-support/served-record.ts";

const webhookToken = "a-token-for-webhooks";

test("each malformed field is refused in words that name it", async () => {
  const { call } = await servedRecord();
  const event = { run: "flow/r1", event: "ci" };
  for (const [path, body, error] of [
    ["run", undefined, "`run` is needed."],
    ["run?rnu=r1", undefined, 'There is no field "rnu" here. The fields: run.'],
    ["run?run=r1&__proto__=1", undefined, 'There is no field "__proto__" here. The fields: run.'],
    ["turn?run=r1&agent=a", undefined, "`turn` is needed."],
    ["inbox?open=yes", undefined, '`open` is 1 or 0, not "yes".'],
    ["runs?limit=1e3", undefined, '`limit` is a whole number, not "1e3".'],
    ["runs?only=all", undefined, '`only` is needs-you or failed, not "all".'],
    ["cancel", { run: null }, "`run` is needed."],
    ["cancel", { run: 1 }, "`run` must be a string."],
    ["cancel", ["r1"], "The body is a JSON object, with: run."],
    ["cancel?run=r1", {}, "A POST takes its fields in a JSON body, not the query."],
    ["emit", { ...event, create: "true" }, "`create` must be true or false."],
    ["retry", { run: "r1", yes: 1 }, "`yes` must be true or false."],
    ["retry", { run: "r1", item: [] }, "`item` must name at least one."],
    ["retry", { run: "r1", item: [1] }, "`item` must be a string, or a list of strings."],
    ["retry", { run: "r1", message: " " }, "`message` is blank. Give it a text, or leave it out."],
  ] as const) {
    expect(await call(`/api/${path}`, { body })).toEqual({ http: 400, v: 1, code: "usage", error });
  }
});

test("the token is checked before the path and the method, and every response has the same guards", async () => {
  const { request } = await servedRecord({ webhookToken });
  for (const [method, path, token, status, header] of [
    ["GET", "/api", "", 401, { "www-authenticate": "Bearer" }],
    ["GET", "/api/reply", "", 401],
    ["GET", "/api/unknown", webhookToken, 403],
    ["POST", "/api/retry", webhookToken, 403],
    ["POST", "/api/upgrade", webhookToken, 403],
    ["GET", "/api/emit", webhookToken, 405, { allow: "POST" }],
    ["HEAD", "/api/runs", undefined, 405, { allow: "GET" }],
    ["GET", "/api/runs/", undefined, 404],
    ["GET", "/api/%72uns", undefined, 404],
    ["GET", "/apis", "", 404],
    ["POST", "/", "", 405, { allow: "GET" }],
    ["HEAD", "/", "", 200, { "content-length": expect.stringMatching(/^[1-9]/) }],
    ["GET", "/page.css", "", 200, { "content-type": "text/css; charset=utf-8" }],
    ["GET", "/api/runs", undefined, 200, { "content-type": "application/json; charset=utf-8" }],
    ["GET", "/api/stream", undefined, 200, { "content-type": "text/event-stream" }],
  ] as const) {
    const response = await request(path, { method, token });
    await response.body?.cancel();
    expect(
      { status: response.status, ...Object.fromEntries(response.headers) },
      path,
    ).toMatchObject({
      status,
      ...header,
      "cache-control": "no-store",
      "x-content-type-options": "nosniff",
      "content-security-policy": expect.stringContaining("default-src 'none'"),
    });
  }
});

test("a limit keeps the newest runs, or the most recently active, of those that a search finds", async () => {
  const { run, call } = await servedRecord();
  const oldest = await run("flow/a1");
  for (const id of ["a2", "a3", "b4"]) await run(`flow/${id}`);
  const started = Date.now();
  await expect.poll(Date.now, { interval: 1 }).toBeGreaterThan(started);
  await oldest.ask("Ship?");
  const refs = async (query: string) =>
    (await call(`/api/runs?${query}`)).runs.map(({ ref }: { ref: string }) => ref.slice(5));
  expect(await refs("search=/a&limit=2")).toEqual(["a2", "a3"]);
  expect(await refs("search=/a&limit=1&order=activity")).toEqual(["a1"]);
  expect(await refs("search=/a&limit=0")).toEqual([]);
  expect(await refs("only=needs-you")).toEqual(["a1"]);
  expect(JSON.stringify(await call("/api/report?since=1h"))).toContain("Ship?");
  expect(await call("/api/report?since=soon")).toMatchObject({ http: 400, code: "usage" });
});

test("a message that is sent again with its id is recorded once, with its author", async () => {
  const { run, call } = await servedRecord();
  await (await run("flow/r1")).say("Hello.");
  const body = {
    run: "r1",
    agent: "scout",
    text: "Stop.",
    as: null,
    author: "ops",
    messageId: "m1",
  };
  const { id } = await call("/api/send", { body });
  expect(await call("/api/send", { body })).toMatchObject({ http: 200, id, duplicate: true });
  const { items } = await call("/api/inbox");
  expect(items.filter(({ text }: { text?: string }) => text === "Stop.")).toMatchObject([
    { author: "ops", via: "web" },
  ]);
});

test("closing does not wait for a sender that stalls", async () => {
  const { url, token, close } = await servedRecord();
  const headers = { authorization: `Bearer ${token}`, expect: "100-continue" };
  const sender = request(`${url}/api/cancel`, { method: "POST", headers }).on("error", () => {});
  onTestFinished(() => void sender.destroy());
  await once(sender, "continue");
  const [[refusal]] = await Promise.all([once(sender, "response"), close()]);
  expect(refusal.statusCode).toBe(503);
});

test("it leaves the process's own Request and Response in place", async () => {
  const before = [Request, Response];
  await (await servedRecord()).call("/api/runs");
  expect([Request, Response]).toEqual(before);
});
