// The calls that may start a run. They are the only calls that the webhook's token may make.
import type { EmitResult } from "@awf/client";
import { emitListed, isListingFailure, startListed } from "@awf/runner/internal/listed";
import type { Call } from "./call.ts";
import { bodyOf, boolean, json, optional, text } from "./fields.ts";
import { HttpRefusal, sendJson, usage } from "./responses.ts";

export async function start(call: Call): Promise<Response> {
  const fields = await bodyOf(call, { workflow: text, id: text, args: json });
  return sendJson(await startListed(call.env.record, fields).catch(rethrowFor(call)));
}

export async function emit(call: Call): Promise<Response> {
  const { create, args, ...event } = await bodyOf(call, {
    run: text,
    event: text,
    data: json,
    eventId: optional(text),
    create: optional(boolean),
    args: json,
  });
  if (args !== undefined && !create) throw usage("`args` goes with `create: true`.");
  const isWebhook = call.var.caller === "webhook";
  if (isWebhook && event.event.endsWith(":reply")) {
    const why = `The webhook's token cannot send ${JSON.stringify(event.event)}, which speaks for a participant.`;
    throw new HttpRefusal(403, "forbidden", why);
  }
  const result = await (isWebhook || create
    ? emitListed(call.env.record, { ...event, create, args }).catch(rethrowFor(call))
    : call.env.client.emit(event));
  const status = result.outcome === "refused" ? 409 : 200;
  return sendJson(isWebhook ? withoutCause(result) : result, status);
}

/** Hides the cause of a failed load from a webhook, because the cause quotes the project's code. */
function rethrowFor({ var: { caller } }: Call): (error: unknown) => never {
  return (error) => {
    if (caller !== "webhook" || !isListingFailure(error) || error.code !== "load") throw error;
    const why = "The project's files do not load. The same call with the main token shows why.";
    throw new HttpRefusal(503, "load", why);
  };
}

/** Hides the cause of a hold from a webhook, because the cause may quote code or a prompt. */
function withoutCause({ held: _held, ...result }: EmitResult): EmitResult {
  if (result.ok || result.outcome !== "accepted") return result;
  return {
    ...result,
    why: `${result.ref} has the event, but cannot go on. \`awf runs\` shows why.`,
  };
}
