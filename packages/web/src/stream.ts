import { setTimeout } from "node:timers/promises";
import type { RecordOptions } from "@awf/client";
import { changes } from "@awf/client/coordinator";
import { stream as streamResponse } from "hono/streaming";
import type { Call } from "./call.ts";
import { flag, optional, queryOf, text } from "./fields.ts";
import { failureOf } from "./responses.ts";

/** Keeps a proxy from closing a quiet stream, and lets a reader notice a dead one. */
const HEARTBEAT_MS = 15_000;
const CHANGE_MS = 200;

/** The inbox as server-sent events. Each has its cursor as its id, so a reader resumes from there. */
export async function stream(call: Call): Promise<Response> {
  const { client, record } = call.env;
  const { changes: wantsChanges, ...filter } = queryOf(call, {
    run: optional(text),
    workflow: optional(text),
    as: optional(text),
    after: optional(text),
    changes: optional(flag),
  });
  const asked = call.req.header("last-event-id") || filter.after;
  const after = asked === "now" ? await endOfRecord(record) : asked;
  // Fail on a bad cursor or a damaged record now, while an error status can still be sent.
  await client.inbox({ after, open: true });

  call.header("content-type", "text/event-stream");
  call.header("x-accel-buffering", "no");
  return streamResponse(call, async (events) => {
    const failed = new AbortController();
    const signal = AbortSignal.any([call.env.signal, failed.signal]);
    const write = async (event: string, data: object, id?: string) => {
      if (!signal.aborted) await events.write(frame(event, data, id));
    };
    const writeItems = async () => {
      for await (const item of client.follow({ ...filter, after, signal })) {
        await write("message", item, item.cursor);
      }
    };
    const writeChanges = async () => {
      for await (const _cursor of changes({ ...record, signal })) {
        await write("change", {});
        await setTimeout(CHANGE_MS, undefined, { signal });
      }
    };
    const fail = (error: unknown) => {
      const written = write("refusal", { v: 1, ...failureOf(error) });
      failed.abort();
      return written;
    };

    await write("ready", {}, after);
    const heartbeat = setInterval(() => events.write(":\n\n"), HEARTBEAT_MS);
    await Promise.all([writeItems().catch(fail), wantsChanges && writeChanges().catch(fail)]);
    clearInterval(heartbeat);
  });
}

async function endOfRecord(record: RecordOptions): Promise<string | undefined> {
  for await (const cursor of changes(record)) return cursor;
}

/**
 * Keeps the released order, `id` before `data`, which clients may rely on. hono's `writeSSE` swaps
 * them.
 */
function frame(event: string, data: object, id?: string): string {
  const idLine = id === undefined ? "" : `id: ${id}\n`;
  return `event: ${event}\n${idLine}data: ${JSON.stringify(data)}\n\n`;
}
