import type { CommandOf } from "../commands.ts";
import type { ExpiryReason, Grant } from "../entries.ts";
import { LIMITS } from "../limits.ts";
import { questionsOn, routeBetween } from "../queries/routes.ts";
import { type Refusal, refuse } from "../refusal.ts";
import type { Route, RunState } from "../state.ts";
import { isInChild } from "../values/names.ts";
import type { Draft } from "./draft.ts";
import { expire } from "./questions.ts";

export function allow(draft: Draft, command: CommandOf<"allow">): Refusal | undefined {
  const { state } = draft;
  const { from, to, both, purpose, timeoutMs, assumeAfterMs, stage, child } = command;
  const problem = endsProblem(state, from, to) ?? termsProblem(command);
  if (problem) return refuse("misuse", problem);

  const participant = state.participants.get(from) ?? state.participants.get(to);
  if (assumeAfterMs !== undefined && (!participant || (participant.key === from && !both))) {
    return refuse(
      "misuse",
      `\`assume\` needs a route on which an agent may ask a participant, and this one goes from ${from} to ${to}.`,
    );
  }
  const grant: Grant = {
    from,
    to,
    both,
    purpose,
    maxMessages: Math.min(command.maxMessages ?? LIMITS.routeMessages, LIMITS.routeMessages),
    ownCap: command.maxMessages === undefined ? undefined : true,
    timeoutMs,
    assumeAfterMs,
    stage,
    child,
    participant: participant && { key: participant.key, labels: participant.labels },
  };
  const existing = routeBetween(state, from, to);
  const open = existing?.closed === undefined ? existing?.grant : undefined;
  // The open route belongs to another call, whose end would close it while this call still uses it.
  if (
    open?.child !== undefined &&
    state.calls?.has(open.child) &&
    !isInChild(`${child}/`, open.child)
  ) {
    return refuse(
      "misuse",
      `${from} and ${to} already have a route that closes with the call ${open.child}. Grant it once, before the calls that use it.`,
    );
  }
  if (open && sameGrant(open, grant)) return undefined;
  if (!open || open.implicit || command.replaces)
    return draft.add({ type: "route-opened", grant, step: command.step });
  return refuse(
    "misuse",
    `${from} and ${to} already have a different open route ("${open.purpose}"). Grant one route with \`between\`, or grant each inside a stage of its own.`,
  );
}

export function closeRoutes(
  draft: Draft,
  routes: Iterable<Route>,
  expiry: ExpiryReason,
  reason: string,
  withAttempt?: true,
): undefined {
  for (const route of [...routes]) {
    if (route.closed !== undefined) continue;
    expire(draft, questionsOn(draft.state, route), expiry, reason);
    draft.add({ type: "route-closed", grant: route.grant, reason, withAttempt });
  }
}

function endsProblem(state: RunState, from: string, to: string): string | undefined {
  if (from === to) return `A route cannot go from ${from} to itself.`;
  for (const key of [from, to]) {
    const agent = state.agents.get(key);
    const participant = state.participants.get(key);
    if (!agent && !participant) return `${key} is not an agent or a participant of this run.`;
    if (agent?.stopped !== undefined) return `${key} has stopped: ${agent.stopped}.`;
    if (participant?.released) return `${key} was released.`;
    if (agent?.runtime.placement === "caller")
      return `${key} is the calling session, which cannot be on a route. Open an agent for that.`;
  }
  if (state.participants.has(from) && state.participants.has(to)) {
    return `${from} and ${to} are both participants; a route needs an agent at one end.`;
  }
  return undefined;
}

function termsProblem({ purpose, maxMessages }: CommandOf<"allow">): string | undefined {
  if (typeof purpose !== "string" || purpose.trim() === "") {
    return "A route needs a `purpose`: one line that says what the conversation is for.";
  }
  if (
    /[\n\v\f\r\u0085\u2028\u2029]/.test(purpose) ||
    [...purpose].length > LIMITS.purposeCharacters
  ) {
    return `A route's \`purpose\` is one line of at most ${LIMITS.purposeCharacters} characters. Put the rest in the prompt.`;
  }
  if (maxMessages !== undefined && !(maxMessages >= 1 && Math.floor(maxMessages) === maxMessages)) {
    return `\`maxMessages\` is a whole number from 1, not ${maxMessages}.`;
  }
  return undefined;
}

function sameGrant(a: Grant, b: Grant): boolean {
  return (
    a.both === b.both &&
    (a.both || a.from === b.from) &&
    a.purpose === b.purpose &&
    a.maxMessages === b.maxMessages &&
    a.timeoutMs === b.timeoutMs &&
    a.assumeAfterMs === b.assumeAfterMs
  );
}
