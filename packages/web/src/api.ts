import { basename, resolve } from "node:path";
import type { Duration, Entry } from "@awf/client";
import type { Call, Endpoint } from "./call.ts";
import { bodyOf, boolean, count, flag, oneOf, optional, queryOf, text } from "./fields.ts";
import { sendJson, usage } from "./responses.ts";
import { retry, upgrade } from "./resuming.ts";
import { emit, start } from "./starting.ts";
import { stream } from "./stream.ts";

const MESSAGE = { run: text, agent: text, text, as: optional(text), author: optional(text) };

/**
 * Each endpoint is named after the command that it mirrors, and leaves the rules to `@awf/client`.
 */
export const ENDPOINTS: ReadonlyMap<string, Endpoint> = new Map<string, Endpoint>([
  ["/api/project", ["GET", project]],
  ["/api/inbox", ["GET", inbox]],
  ["/api/stream", ["GET", stream]],
  ["/api/runs", ["GET", runs]],
  ["/api/run", ["GET", run]],
  ["/api/turn", ["GET", turn]],
  ["/api/assumptions", ["GET", assumptions]],
  ["/api/diff", ["GET", diff]],
  ["/api/logs", ["GET", logs]],
  ["/api/reply", ["POST", reply]],
  ["/api/send", ["POST", send]],
  ["/api/start", ["POST", start]],
  ["/api/emit", ["POST", emit]],
  ["/api/cancel", ["POST", cancel]],
  ["/api/report", ["GET", report]],
  ["/api/retry", ["POST", retry]],
  ["/api/upgrade", ["POST", upgrade]],
]);

export const FOR_WEBHOOKS: readonly string[] = ["/api/start", "/api/emit"];

async function project(call: Call): Promise<Response> {
  queryOf(call, {});
  const dir = resolve(call.env.record.cwd ?? ".");
  return sendJson({ name: basename(dir), dir });
}

async function inbox(call: Call): Promise<Response> {
  const { wait, ...filter } = queryOf(call, {
    run: optional(text),
    open: optional(flag),
    workflow: optional(text),
    as: optional(text),
    after: optional(text),
    wait: optional(text),
  });
  const { signal } = call.env;
  const items = await call.env.client.inbox({ ...filter, wait: wait as Duration, signal });
  return sendJson({ items });
}

async function runs(call: Call): Promise<Response> {
  const { status, search, limit, ...filter } = queryOf(call, {
    workflow: optional(text),
    status: optional(text),
    search: optional(text),
    held: optional(flag),
    limit: optional(count),
    only: optional(oneOf("needs-you", "failed")),
    order: optional(oneOf("created", "activity")),
  });
  const filtersHere = Boolean(status || search);
  const listed = await call.env.client.runs({ ...filter, limit: filtersHere ? undefined : limit });
  const statuses = status ? status.split(",") : undefined;
  const words = (search ?? "").toLowerCase().split(/\s+/);
  const found = listed.filter(
    (run) =>
      (statuses?.includes(run.status) ?? true) &&
      words.every((word) => run.ref.toLowerCase().includes(word)),
  );
  const most = limit ?? found.length;
  const from = filter.order === "activity" ? 0 : Math.max(0, found.length - most);
  return sendJson({ runs: found.slice(from, from + most) });
}

async function report(call: Call): Promise<Response> {
  const { since, ...fields } = queryOf(call, {
    run: optional(text),
    since: optional(text),
    all: optional(flag),
  });
  return sendJson(await call.env.client.report({ ...fields, since: since as Duration }));
}

async function run(call: Call): Promise<Response> {
  const fields = queryOf(call, { run: text });
  return sendJson(await call.env.client.describeRun({ ...fields, diffs: true }));
}

async function turn(call: Call): Promise<Response> {
  const fields = queryOf(call, { run: text, agent: text, turn: count });
  return sendJson(await call.env.client.describeTurn(fields));
}

async function assumptions(call: Call): Promise<Response> {
  const fields = queryOf(call, { run: text });
  const { assumptions } = await call.env.client.describeRun({ ...fields, diffs: true });
  return sendJson({ assumptions });
}

async function diff(call: Call): Promise<Response> {
  const choice = {
    of: optional(text),
    turn: optional(count),
    assumption: optional(text),
    stat: optional(flag),
  };
  const fields = queryOf(call, { run: text, ...choice });
  return sendJson({ diffs: await call.env.client.diff(fields) });
}

async function logs(call: Call): Promise<Response> {
  const fields = queryOf(call, { run: text, after: optional(count) });
  const entries: Entry[] = [];
  for await (const entry of call.env.client.entries(fields)) entries.push(entry);
  return sendJson({ entries });
}

async function reply(call: Call): Promise<Response> {
  const answer = { text: optional(text), confirm: optional(boolean), to: optional(text) };
  const fields = await bodyOf(call, { ...MESSAGE, ...answer });
  if (fields.text === undefined && !fields.confirm) throw usage("`text` is needed.");
  return sendJson(await call.env.client.reply({ ...fields, via: "web" }));
}

async function send(call: Call): Promise<Response> {
  const fields = await bodyOf(call, { ...MESSAGE, messageId: optional(text) });
  return sendJson(await call.env.client.send({ ...fields, via: "web" }));
}

async function cancel(call: Call): Promise<Response> {
  const fields = await bodyOf(call, { run: text });
  return sendJson(await call.env.client.cancel(fields));
}
