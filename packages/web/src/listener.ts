import type { IncomingMessage, ServerResponse } from "node:http";
import { getRequestListener } from "@hono/node-server";
import type { Hono } from "hono";
import { checkAddressing, type Names } from "./admission.ts";
import type { Bindings, Env } from "./call.ts";
import { HEADERS, sendFailure } from "./responses.ts";

/** `serve` may run in a user's process, whose globals are not ours to replace. */
const ADAPTER = { overrideGlobalObjects: false, autoCleanupIncoming: false };

/** Has the app answer one of Node's requests. Resolves once the response is written. */
export function respond(
  app: Hono<Env>,
  names: Names,
  bindings: Bindings,
  outgoing: ServerResponse,
): Promise<void> {
  const { incoming } = bindings;
  for (const [name, value] of Object.entries(HEADERS)) outgoing.setHeader(name, value);
  const refusal = settleAddress(incoming, names);
  const answer = async (request: Request) => refusal ?? app.fetch(request, bindings);
  return getRequestListener(answer, ADAPTER)(incoming, outgoing);
}

/** Leaves the request with a well-formed URL, since the adapter refuses any other with no reason. */
function settleAddress(incoming: IncomingMessage, names: Names): Response | undefined {
  try {
    incoming.url = checkAddressing(incoming, names).href;
    return undefined;
  } catch (error) {
    incoming.url = "http://localhost/";
    return sendFailure(error);
  }
}
