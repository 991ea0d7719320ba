import type { IncomingMessage, ServerResponse } from "node:http";
import { getRequestListener } from "@hono/node-server";
import type { Hono } from "hono";
import type { Bindings, Env } from "./call.ts";
import { checkHostAndOrigin, type ServerNames } from "./origins.ts";
import { HEADERS, sendFailure } from "./responses.ts";

/** `serve` may run in a user's process, whose globals are not ours to replace. */
const ADAPTER = { overrideGlobalObjects: false, autoCleanupIncoming: false };

/** Has the app answer one of Node's requests. Resolves once the response is written. */
export function respond(
  app: Hono<Env>,
  names: ServerNames,
  bindings: Bindings,
  outgoing: ServerResponse,
): Promise<void> {
  const { incoming } = bindings;
  for (const [name, value] of Object.entries(HEADERS)) outgoing.setHeader(name, value);
  const refusal = checkAndNormalizeUrl(incoming, names);
  const answer = async (request: Request) => refusal ?? app.fetch(request, bindings);
  return getRequestListener(answer, ADAPTER)(incoming, outgoing);
}

/**
 * Checks the request's host and origin, and returns the refusal if there is one. Either way the
 * request gets a well-formed URL, because hono's adapter rejects any other without saying why.
 */
function checkAndNormalizeUrl(incoming: IncomingMessage, names: ServerNames): Response | undefined {
  try {
    incoming.url = checkHostAndOrigin(incoming, names).href;
    return undefined;
  } catch (error) {
    incoming.url = "http://localhost/";
    return sendFailure(error);
  }
}
