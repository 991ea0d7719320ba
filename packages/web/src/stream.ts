import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { changes } from "@awf/client/coordinator";
import { type Call, queryOf } from "./call.ts";
import { failureOf } from "./responses.ts";

/** Keeps a proxy from closing a quiet stream, and lets a reader notice a dead one. */
const HEARTBEAT_MS = 15_000;
const CHANGE_MS = 200;

/** The inbox as server-sent events. Each has its cursor as its id, so a reader resumes from there. */
export async function stream(call: Call): Promise<void> {
  const { request, response, client, record } = call;
  const shape = { run: "text?", workflow: "text?", as: "text?", after: "text?" } as const;
  const { changes: tellsChanges, ...filter } = queryOf(call, { ...shape, changes: "flag?" });
  const asked = request.headers["last-event-id"]?.toString() || filter.after;
  const after = asked === "now" ? await endOfRecord(call) : asked;
  // A bad cursor or a damaged record is refused while there is still a status to say so with.
  await client.inbox({ after, open: true });

  const failed = new AbortController();
  const signal = AbortSignal.any([call.signal, failed.signal]);
  const write = async (text: string) => {
    if (!signal.aborted && !response.write(text)) await once(response, "drain", { signal });
  };
  const tellItems = async () => {
    for await (const item of client.follow({ ...filter, after, signal })) {
      await write(frame("message", item, item.cursor));
    }
  };
  const tellChanges = async () => {
    for await (const _cursor of changes({ ...record, signal })) {
      await write(frame("change", {}));
      await setTimeout(CHANGE_MS, undefined, { signal });
    }
  };
  const fail = (error: unknown) => {
    if (!signal.aborted) response.write(frame("refusal", { v: 1, ...failureOf(error) }));
    failed.abort();
  };

  response.writeHead(200, { "content-type": "text/event-stream", "x-accel-buffering": "no" });
  response.write(frame("ready", {}, after));
  const heartbeat = setInterval(() => response.write(":\n\n"), HEARTBEAT_MS);
  await Promise.all([tellItems().catch(fail), tellsChanges && tellChanges().catch(fail)]);
  clearInterval(heartbeat);
  response.end();
}

async function endOfRecord({ record }: Call): Promise<string | undefined> {
  for await (const cursor of changes(record)) return cursor;
}

function frame(event: string, data: object, id?: string): string {
  const idLine = id === undefined ? "" : `id: ${id}\n`;
  return `event: ${event}\n${idLine}data: ${JSON.stringify(data)}\n\n`;
}
