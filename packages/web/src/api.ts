import * as client from "@awf/client";
import { bodyOf, type Call, queryOf } from "./call.ts";
import { HttpRefusal, sendJson, wrongMethod } from "./responses.ts";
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
  ["/api/emit", ["POST", emit]],
  ["/api/cancel", ["POST", cancel]],
]);

export function answerCall(call: Call): Promise<void> {
  const { pathname } = call.url;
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
  const { record, signal } = call;
  const items = await client.inbox({ ...record, ...filter, wait: wait as client.Duration, signal });
  sendJson(call.response, { items });
}

async function runs(call: Call): Promise<void> {
  const { workflow, status, search, limit } = queryOf(call, {
    workflow: "text?",
    status: "text?",
    search: "text?",
    limit: "count?",
  });
  const sifts = Boolean(status || search);
  const listed = await client.runs({ ...call.record, workflow, limit: sifts ? undefined : limit });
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
  sendJson(call.response, await client.describeRun({ ...call.record, ...fields }));
}

async function logs(call: Call): Promise<void> {
  const fields = queryOf(call, { run: "text", after: "count?" });
  const entries: client.Entry[] = [];
  for await (const entry of client.entries({ ...call.record, ...fields })) entries.push(entry);
  sendJson(call.response, { entries });
}

async function reply(call: Call): Promise<void> {
  const fields = await bodyOf(call, { ...MESSAGE, to: "text?", author: "text?" });
  sendJson(call.response, await client.reply({ ...call.record, ...fields, via: "web" }));
}

async function send(call: Call): Promise<void> {
  const fields = await bodyOf(call, MESSAGE);
  sendJson(call.response, await client.send({ ...call.record, ...fields, via: "web" }));
}

async function emit(call: Call): Promise<void> {
  const shape = { run: "text", event: "text", data: "json?", eventId: "text?" } as const;
  const result = await client.emit({ ...call.record, ...(await bodyOf(call, shape)) });
  sendJson(call.response, result, result.outcome === "refused" ? 409 : 200);
}

async function cancel(call: Call): Promise<void> {
  const fields = await bodyOf(call, { run: "text" });
  sendJson(call.response, await client.cancel({ ...call.record, ...fields }));
}
