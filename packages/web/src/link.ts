// All that the token in a question's link can do. Its holder learns nothing but that question.
import { isRefusal } from "@awf/client";
import { type LinkedQuestion, questionOfLink } from "@awf/runner/internal/links";
import { bearerOf } from "./admission.ts";
import type { Call, Endpoint } from "./call.ts";
import { bodyOf, queryOf, text } from "./fields.ts";
import { HttpRefusal, sendJson } from "./responses.ts";

export const LINK_ENDPOINTS: ReadonlyMap<string, Endpoint> = new Map<string, Endpoint>([
  ["/api/question", ["GET", question]],
  ["/api/answer", ["POST", answer]],
]);

const FOREIGN = new HttpRefusal(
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

/** A reply's only warning, in place of the client's words for it, whose command names the record's folder. */
const LATE =
  "The wait ran out before this reply. The workflow gets the reply only if it waits for you again.";

/** These speak only of what the caller sent. Others may name files, people or other questions. */
const ABOUT_THE_ANSWER = ["empty", "too-large", "event"];

async function question(call: Call): Promise<Response> {
  const item = await linked(call);
  queryOf(call, {});
  return sendJson({ item, resting: await restingOn(call, item) });
}

/** Only figures, since whoever sees a notification must not get to read the code. */
async function restingOn({ env }: Call, item: LinkedQuestion): Promise<object | undefined> {
  if (item.kind !== "message" || item.assume === undefined) return undefined;
  const { assumptions } = await env.client
    .describeRun({ run: item.ref, diffs: true })
    .catch(rethrowDiscreetly);
  const found = assumptions.find(({ id }) => id === item.id);
  return found && { at: found.at, usage: found.usage, diff: found.diff };
}

/** It takes no `author`, since nothing vouches for one: the answer is the participant's. */
async function answer(call: Call): Promise<Response> {
  await linked(call);
  const fields = await bodyOf(call, { text });
  // Again, since a body may take long enough for the run to be replaced.
  const item = await linked(call);
  const { ref, id, participant } = item;
  const agent = item.kind === "request" ? participant : item.from;
  const reply = { ...fields, run: ref, agent, to: id, as: participant, via: "web" } as const;
  const { warning } = await call.env.client.reply(reply).catch(rethrowDiscreetly);
  return sendJson({ ref, id, warning: warning && LATE });
}

async function linked({ env: { record, incoming } }: Call): Promise<LinkedQuestion> {
  const found = await questionOfLink(record, bearerOf(incoming)).catch(() => {
    throw UNREACHABLE;
  });
  if (found === "foreign") throw FOREIGN;
  if (found === "closed") throw CLOSED;
  return found;
}

function rethrowDiscreetly(error: unknown): never {
  if (isRefusal(error, "expired") || isRefusal(error, "no-run")) throw CLOSED;
  throw isRefusal(error) && ABOUT_THE_ANSWER.includes(error.code) ? error : UNREACHABLE;
}
