import type { CommandOf } from "../commands.ts";
import type { ExpiryReason, OpenRequest, RequestEnd, RunEvent, Via } from "../entries.ts";
import { isInItem, ownPostOf } from "../queries/events.ts";
import { isEnding, isOpen } from "../queries/run.ts";
import { type Refusal, refuse } from "../refusal.ts";
import type { RunState } from "../state.ts";
import { replierOf, replyEventOf } from "../values/names.ts";
import type { Draft } from "./draft.ts";
import { describeEnd, notOpenRefusal } from "./late-replies.ts";
import { sizeRefusal } from "./sending.ts";

/** Opens a request, or updates the open one, so that a replay never opens a second request. */
export function request(
  draft: Draft,
  { participant, until, item }: Omit<CommandOf<"request">, "type">,
): undefined {
  const { attempt, participants, requestCount, mailbox } = draft.state;
  const known = participants.get(participant);
  const hasReplied = mailbox.some(
    (event) => event.name === replyEventOf(participant) && isInItem(item, event.item),
  );
  if (!known || known.released || hasReplied) return;
  // A reply written for one item must never reach another item, so open a request with a new id.
  if (!isInItem(item, draft.state.requests.get(participant)?.item))
    withdrawRequest(draft, { participant });
  const { labels, lastPost } = known;
  const text = ownPostOf(draft.state, participant, item)?.text ?? lastPost;
  const open = draft.state.requests.get(participant);
  if (open && open.text === text && open.until === until && open.item === item) return;
  const { id = `${attempt}.r${requestCount + 1}`, revision = 0 } = open ?? {};
  draft.add({
    type: "request",
    id,
    participant,
    labels,
    revision: revision + 1,
    item,
    text,
    until,
  });
}

/**
 * Updates the open request's text after a post. A request whose wait has timed out is left alone,
 * and the next wait picks up the text.
 */
export function rewordRequest(draft: Draft, participant: string): undefined {
  const open = draft.state.requests.get(participant);
  if (open && !hasLapsed(open, draft.now)) request(draft, open);
}

export function withdrawRequest(
  draft: Draft,
  { participant }: Omit<CommandOf<"withdraw-request">, "type">,
): undefined {
  const open = draft.state.requests.get(participant);
  if (open && hasLapsed(open, draft.now))
    expireRequests(draft, [participant], "timeout", "its time ran out");
  else expireRequests(draft, [participant], "cancelled", "the workflow stopped waiting for it");
}

/** `detail` finishes the sentence "It is closed: …". */
export function expireRequests(
  draft: Draft,
  participants: Iterable<string>,
  reason: ExpiryReason,
  detail: string,
): undefined {
  for (const participant of [...participants])
    endRequest(draft, participant, { kind: "expired", reason, detail });
}

/** Any `{key}:reply` event answers the request to that participant, whoever sent it. */
export function addEvent(draft: Draft, event: Omit<RunEvent, "at">, via: Via): undefined {
  const participant = replierOf(event.name);
  const open = participant === undefined ? undefined : draft.state.requests.get(participant);
  // An emitted event names no request. If the request's wait has timed out, leave the event for the
  // next wait, in any item.
  const { item = open && !hasLapsed(open, draft.now) ? open.item : undefined } = event;
  draft.add({ type: "event", event: { ...event, ...(item && { item }), at: draft.now } });
  if (participant === undefined) return;
  // The workflow may declare the event with a schema of its own.
  const { text, author } = Object(event.data) as { text?: unknown; author?: unknown };
  endRequest(draft, participant, {
    kind: "answered",
    text: typeof text === "string" ? text : JSON.stringify(event.data),
    via,
    author: typeof author === "string" ? author : undefined,
  });
}

export function answerRequest(
  draft: Draft,
  { agent: participant, as = participant, to, text, via, author }: CommandOf<"holder-reply">,
): Refusal | undefined {
  const { state } = draft;
  if (as !== participant) {
    return refuse(
      "usage",
      `A request to ${participant} is answered as ${participant}, not as ${as}. Leave out --as.`,
    );
  }
  const open = state.requests.get(participant);
  if (!open || open.id !== (to ?? open.id)) return notOpen(state, participant, to);
  if (isEnding(state, draft.now))
    return refuse("expired", `Request ${open.id} is closed: the run is ending.`);
  // A sender may already have used this id. Make it unique, since a wait removes every event that
  // has the winner's id.
  let id = `reply-${open.id}`;
  while (state.eventIds.has(id)) id += "+";
  const event = {
    id,
    name: replyEventOf(participant),
    data: replyData(text, author),
    from: via === "test" ? via : "command",
    ...(open.item && { item: open.item }),
  };
  return addEvent(draft, event, via);
}

/** The data of the event that a reply to a request becomes. */
export function replyData(text: string, author: string | undefined): RunEvent["data"] {
  return author === undefined ? { text } : { text, author };
}

function endRequest(draft: Draft, participant: string, end: RequestEnd): undefined {
  const open = draft.state.requests.get(participant);
  if (open)
    draft.add({ type: "request-ended", id: open.id, participant, revision: open.revision, end });
}

function hasLapsed({ until = Infinity }: OpenRequest, now: number): boolean {
  return until <= now;
}

function notOpen(state: RunState, participant: string, to: string | undefined): Refusal {
  const last = state.participants.get(participant)?.lastRequest;
  const open = state.requests.get(participant);
  const cause =
    last && last.id === (to ?? last.id)
      ? describeEnd(`Request ${last.id}`, { by: participant, ...last.end })
      : to === undefined
        ? `The workflow has no open request to ${participant}.${emitHint(state, participant)}`
        : `${to} is not an open request to ${participant}.`;
  return notOpenRefusal(state, cause, open ? [open.id] : []);
}

/**
 * Suggests `awf emit`. A run that awf 0.0.0 parked may be waiting, but has no request until its
 * next wake.
 */
function emitHint(state: RunState, participant: string): string {
  const event = replyEventOf(participant);
  const isTaken = isOpen(state) && Object.hasOwn(state.start?.launch.events ?? {}, event);
  return isTaken ? ` To write to it anyway, send the event ${event} with \`awf emit\`.` : "";
}

export function postToParticipant(
  draft: Draft,
  { step, participant, text }: CommandOf<"post">,
): Refusal | undefined {
  const { attempt, posts, participants } = draft.state;
  const known = participants.get(participant);
  if (!known || known.released)
    return refuse("misuse", `${participant} was released, so nothing can be posted to it.`);
  const id = `${attempt}.p${posts + 1}`;
  return (
    sizeRefusal(text) ??
    draft.add({ type: "post", step, id, participant, text, labels: known.labels }) ??
    rewordRequest(draft, participant)
  );
}
