import type { AskingRequest } from "../commands.ts";
import type { Asking, Message } from "../entries.ts";
import { LIMITS } from "../limits.ts";
import { queuedFor } from "../queries/messages.ts";
import { mayStart, questionsOn, routeBetween } from "../queries/routes.ts";
import { type Refusal, refuse } from "../refusal.ts";
import type { Route, RunState } from "../state.ts";
import { earliest } from "../values/duration.ts";
import { utf8Length } from "../values/text.ts";
import { commandOn } from "./command-on.ts";
import type { Draft } from "./draft.ts";

export function sizeRefusal(text: string): Refusal | undefined {
  const bytes = utf8Length(text);
  if (bytes <= LIMITS.messageBytes) return undefined;
  return refuse(
    "too-large",
    `The message is ${bytes} bytes and the limit is 16 KiB. Put it in a file and send the path.`,
  );
}

export function closedRefusal(state: RunState, route: Route, to: string): Refusal | undefined {
  const stopped = state.agents.get(to)?.stopped;
  if (stopped !== undefined) {
    return refuse("peer-stopped", `${to} has stopped (${stopped}). Go on without it.`);
  }
  if (route.closed === undefined) return undefined;
  return refuse("closed", `You can no longer message ${to}: ${route.closed}. Go on without it.`);
}

/** Each open question keeps one message in reserve, so its answer always fits. */
function roomOn(state: RunState, route: Route): number {
  return route.grant.maxMessages - route.used - questionsOn(state, route).length;
}

export function roomRefusal(state: RunState, route: Route, needed: number): Refusal | undefined {
  const { from, to, maxMessages } = route.grant;
  const room = roomOn(state, route);
  if (room >= needed) return undefined;
  const allowed = `the ${maxMessages} messages allowed between ${from} and ${to}`;
  return refuse(
    "limit",
    room > 0
      ? `One of ${allowed} is left, and a question needs room for its answer. Send it without --await-reply.`
      : `All of ${allowed} are used up or kept for answers. Go on without sending more.`,
  );
}

/**
 * Warns a person whose message used the route's last slot, so that the agent cannot answer. `state`
 * already includes the message.
 */
export function noRoomWarning(state: RunState, { from, to, answers }: Message): string | undefined {
  const route = routeBetween(state, from, to);
  if (!route || answers !== undefined || !mayStart(route, to) || roomOn(state, route) > 0)
    return undefined;
  const wakeCountsAfresh =
    state.ending && state.start?.launch.events && questionsOn(state, route).length === 0;
  if (wakeCountsAfresh) return undefined;
  return `${to} will read this, but cannot answer: it was the last of the ${route.grant.maxMessages} messages that the workflow allows between you. \`${commandOn(state, ["logs", state.ref])}\` shows what ${to} does next.`;
}

export function inboxRefusal(state: RunState, to: string): Refusal | undefined {
  const agent = state.agents.get(to);
  if (!agent || queuedFor(agent).length < LIMITS.unreadMessages) return undefined;
  return refuse(
    "inbox-full",
    `${to} has ${LIMITS.unreadMessages} unread messages. Send again after its next turn.`,
  );
}

export function post(draft: Draft, route: Route, message: Omit<Message, "id">): undefined {
  const { attempt, messages } = draft.state;
  const participant = route.grant.participant?.key;
  draft.add({ type: "message", id: `${attempt}.${messages + 1}`, participant, ...message });
}

/**
 * Turns the asker's request into the recorded question, applying the route's timeout and assumption
 * delay.
 */
export function asking(draft: Draft, { grant }: Route, asks?: AskingRequest): Asking | undefined {
  if (!asks) return undefined;
  const routeLimit = grant.timeoutMs === undefined ? undefined : draft.now + grant.timeoutMs;
  const timeoutAt = earliest(asks.timeoutAt, routeLimit);
  const { options, optional, permission, server, task, deadline, assume } = asks;
  const until = earliest(timeoutAt, deadline);
  const assumes = assume !== undefined && {
    assume,
    assumeAt: draft.now + (grant.assumeAfterMs ?? 0),
  };
  return { options, optional, permission, server, task, timeoutAt, until, ...assumes };
}
