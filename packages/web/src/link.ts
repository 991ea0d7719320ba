// The endpoints that the token in a question's link may call. They reveal only that question.
import { isRefusal } from "@awf/client";
import { type LinkedQuestion, questionOfLink } from "@awf/runner/internal/links";
import type { Call, Endpoint } from "./call.ts";
import { bodyOf, queryOf, text } from "./fields.ts";
import { HttpRefusal, sendJson } from "./responses.ts";
import { bearerOf } from "./tokens.ts";

export const LINK_ENDPOINTS: ReadonlyMap<string, Endpoint> = new Map<string, Endpoint>([
  ["/api/question", ["GET", question]],
  ["/api/answer", ["POST", answer]],
]);

const INVALID_LINK = new HttpRefusal(
  401,
  "unauthorized",
  "This link is not valid here. It may be cut short, revoked, or for another project. The question may still be open: see `awf inbox --open`.",
  { "www-authenticate": "Bearer" },
);
const CLOSED = new HttpRefusal(
  409,
  "expired",
  "This question is closed, so its link no longer works.",
);
const UNREACHABLE = new HttpRefusal(
  503,
  "unreachable",
  "awf could not do that just now. Try again, or use `awf inbox --open` and `awf reply`, which say why.",
);

/**
 * Replaces a reply's only possible warning, because the client's text names the record's folder.
 */
const LATE_REPLY =
  "The wait ran out before this reply. The workflow gets the reply only if it waits for you again.";

/** Refusals that are safe to pass on. The others may name files, people or other questions. */
const SAFE_CODES = ["empty", "too-large", "event"];

async function question(call: Call): Promise<Response> {
  const item = await linked(call);
  queryOf(call, {});
  return sendJson({ item, resting: await restingOn(call, item) });
}

/** Returns only figures, because whoever sees a notification must not get to read the code. */
async function restingOn({ env }: Call, item: LinkedQuestion): Promise<object | undefined> {
  if (item.kind !== "message" || item.assume === undefined) return undefined;
  const { assumptions } = await env.client
    .describeRun({ run: item.ref, diffs: true })
    .catch(rethrowWithoutDetails);
  const found = assumptions.find(({ id }) => id === item.id);
  return found && { at: found.at, usage: found.usage, diff: found.diff };
}

/** Takes no `author`, because a link proves no identity. The answer is the participant's. */
async function answer(call: Call): Promise<Response> {
  await linked(call);
  const fields = await bodyOf(call, { text });
  // Check again: the run may have been replaced while a slow body arrived.
  const item = await linked(call);
  const { ref, id, participant } = item;
  const agent = item.kind === "request" ? participant : item.from;
  const reply = { ...fields, run: ref, agent, to: id, as: participant, via: "web" } as const;
  const { warning } = await call.env.client.reply(reply).catch(rethrowWithoutDetails);
  return sendJson({ ref, id, warning: warning && LATE_REPLY });
}

async function linked({ env: { record, incoming } }: Call): Promise<LinkedQuestion> {
  const found = await questionOfLink(record, bearerOf(incoming)).catch(() => {
    throw UNREACHABLE;
  });
  if (found === "foreign") throw INVALID_LINK;
  if (found === "closed") throw CLOSED;
  return found;
}

function rethrowWithoutDetails(error: unknown): never {
  if (isRefusal(error, "expired") || isRefusal(error, "no-run")) throw CLOSED;
  throw isRefusal(error) && SAFE_CODES.includes(error.code) ? error : UNREACHABLE;
}
