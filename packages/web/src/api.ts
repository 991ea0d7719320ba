import type { Duration, Entry } from "@awf/client";
import { bodyOf, type Call, queryOf } from "./call.ts";
import { HttpRefusal, sendJson, wrongMethod } from "./responses.ts";
import { emit, start } from "./starting.ts";
import { stream } from "./stream.ts";

const MESSAGE = { run: "text", agent: "text", text: "text", as: "text?" } as const;

type Endpoint = readonly ["GET" | "POST", (call: Call) => Promise<void>];

/** Each is named after the command that it mirrors, and leaves every decision to the client. */
const ENDPOINTS = new Map<string, Endpoint>([
  ["/api/inbox", ["GET", inbox]],
  ["/api/stream", ["GET", stream]],
  ["/api/runs", ["GET", runs]],
  ["/api/run", ["GET", run]],
  ["/api/logs", ["GET", logs]],
  ["/api/reply", ["POST", reply]],
  ["/api/send", ["POST", send]],
  ["/api/start", ["POST", start]],
  ["/api/emit", ["POST", emit]],
  ["/api/cancel", ["POST", cancel]],
]);

const FOR_WEBHOOKS = ["/api/start", "/api/emit"];

export function answerCall(call: Call): Promise<void> {
  const { pathname } = call.url;
  if (call.caller === "webhook" && !FOR_WEBHOOKS.includes(pathname))
    throw new HttpRefusal(
      403,
      "forbidden",
      `The webhook's token is only for ${FOR_WEBHOOKS.join(" and ")}.`,
    );
  const endpoint = ENDPOINTS.get(pathname);
  if (!endpoint) {
    const known = [...ENDPOINTS.keys()].join(", ");
    throw new HttpRefusal(404, "not-found", `There is no ${pathname}. The API has: ${known}.`);
  }
  const [method, answer] = endpoint;
  if (call.request.method !== method) throw wrongMethod(pathname, method);
  return answer(call);
}

async function inbox(call: Call): Promise<void> {
  const { wait, ...filter } = queryOf(call, {
    run: "text?",
    open: "flag?",
    workflow: "text?",
    as: "text?",
    after: "text?",
    wait: "text?",
  });
  const { signal } = call;
  const items = await call.client.inbox({ ...filter, wait: wait as Duration, signal });
  sendJson(call.response, { items });
}

async function runs(call: Call): Promise<void> {
  const { workflow, status, search, held, limit } = queryOf(call, {
    workflow: "text?",
    status: "text?",
    search: "text?",
    held: "flag?",
    limit: "count?",
  });
  const sifts = Boolean(status || search);
  const listed = await call.client.runs({
    workflow,
    held,
    limit: sifts ? undefined : limit,
  });
  const statuses = status ? status.split(",") : undefined;
  const words = (search ?? "").toLowerCase().split(/\s+/);
  const found = listed.filter(
    (run) =>
      (statuses?.includes(run.status) ?? true) &&
      words.every((word) => run.ref.toLowerCase().includes(word)),
  );
  sendJson(call.response, { runs: found.slice(Math.max(0, found.length - (limit ?? Infinity))) });
}

async function run(call: Call): Promise<void> {
  const fields = queryOf(call, { run: "text" });
  sendJson(call.response, await call.client.describeRun(fields));
}

async function logs(call: Call): Promise<void> {
  const fields = queryOf(call, { run: "text", after: "count?" });
  const entries: Entry[] = [];
  for await (const entry of call.client.entries(fields)) entries.push(entry);
  sendJson(call.response, { entries });
}

async function reply(call: Call): Promise<void> {
  const fields = await bodyOf(call, { ...MESSAGE, to: "text?", author: "text?" });
  sendJson(call.response, await call.client.reply({ ...fields, via: "web" }));
}

async function send(call: Call): Promise<void> {
  const fields = await bodyOf(call, MESSAGE);
  sendJson(call.response, await call.client.send({ ...fields, via: "web" }));
}

async function cancel(call: Call): Promise<void> {
  const fields = await bodyOf(call, { run: "text" });
  sendJson(call.response, await call.client.cancel(fields));
}
