import type { CommandOf } from "../commands.ts";
import { LIMITS } from "../limits.ts";
import { routeBetween } from "../queries/routes.ts";
import { type Refusal, refuse } from "../refusal.ts";
import type { ParticipantState, Route } from "../state.ts";
import { AWF } from "../values/names.ts";
import type { Draft } from "./draft.ts";
import { asking, post, roomRefusal, sizeRefusal } from "./sending.ts";

export function ask(
  draft: Draft,
  { from, text, options, permission }: CommandOf<"ask">,
): undefined {
  const { attempt, ownQuestionCount } = draft.state;
  draft.add({
    type: "asked",
    id: `${attempt}.q${ownQuestionCount + 1}`,
    from,
    text,
    options,
    permission,
  });
}

export function endAsk(draft: Draft, { id, end }: CommandOf<"end-ask">): undefined {
  const question = draft.state.asked.get(id);
  if (question) draft.add({ type: "ask-ended", id, from: question.from, end });
}

/** Withdraws the open own questions of `asker`, or of everyone if no asker is given. */
export function withdrawAsked(draft: Draft, asker?: string): undefined {
  for (const { id, from } of draft.state.asked.values()) {
    if (from === (asker ?? from))
      draft.add({ type: "ask-ended", id, from, end: { kind: "withdrawn" } });
  }
}

export function askParticipant(
  draft: Draft,
  command: CommandOf<"ask-participant">,
): Refusal | undefined {
  const { from, participant: to, text, asks } = command;
  const participant = draft.state.participants.get(to);
  const agent = draft.state.agents.get(from);
  if (!participant || participant.released) return refuse("closed", `${to} was released.`);
  if (agent?.stopped !== undefined) return refuse("closed", `${from} was closed.`);
  if (agent && !agent.runtime.resumes) {
    return refuse("unsupported", `${agent.runtime.harness} cannot wait for a reply.`);
  }
  const tooLarge = sizeRefusal([text, ...asks.options].join(""));
  if (tooLarge) return tooLarge;

  const route = routeFor(draft, from, participant);
  return (
    roomRefusal(draft.state, route, 2) ??
    post(draft, route, { from, to, text, asks: asking(draft, route, asks) })
  );
}

function routeFor(draft: Draft, from: string, { key, labels }: ParticipantState): Route {
  const granted = routeBetween(draft.state, from, key);
  if (granted && granted.closed === undefined) return granted;
  const grant = {
    from,
    to: key,
    both: false,
    purpose: from === AWF ? "The workflow's own questions." : "The agent's own questions.",
    // The cap limits what models spend, so it does not apply to the workflow's own questions.
    maxMessages: from === AWF ? Number.MAX_SAFE_INTEGER : LIMITS.routeMessages,
    implicit: true,
    participant: { key, labels },
  } as const;
  draft.add({ type: "route-opened", grant });
  return { grant, used: 0, ended: [] };
}
