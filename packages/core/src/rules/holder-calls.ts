import type { CommandOf, HolderMessage } from "../commands.ts";
import { mayStart, resetsMessageCount, routeBetween } from "../queries/routes.ts";
import { isEnding, isOpen, statusOf } from "../queries/run.ts";
import { type Refusal, refuse } from "../refusal.ts";
import type { OpenQuestion, RunState } from "../state.ts";
import { AWF } from "../values/names.ts";
import { shortened } from "../values/text.ts";
import { judgeAssumption } from "./assumptions.ts";
import type { Draft } from "./draft.ts";
import { describeEnd, notOpenRefusal } from "./late-replies.ts";
import { expire, isPastItsTime } from "./questions.ts";
import { answerRequest } from "./requests.ts";
import { closedRefusal, inboxRefusal, post, roomRefusal, sizeRefusal } from "./sending.ts";

export function holderSend(draft: Draft, command: CommandOf<"holder-send">): Refusal | undefined {
  const { state } = draft;
  const { agent: to, text, via, author, messageId } = command;
  // Check for a duplicate first: the sender may retry after the route has closed or the run has
  // ended.
  if (messageId !== undefined && state.messageIds.has(messageId))
    return refuse("duplicate", `${state.ref} already has the message ${messageId}.`);
  const from = speaker(state, command.as);
  const early = textRefusal(text);
  if (early) return early;
  if (!isOpen(state)) {
    return refuse("ended", `${state.ref} has ended (${statusOf(state)}), so nobody would read it.`);
  }
  if (typeof from !== "string") return from;
  const route = routeBetween(state, from, to);
  if (!route) {
    return (
      agentRefusal(state, to) ??
      refuse("no-route", `The workflow has granted no route between ${from} and ${to}.`)
    );
  }
  const refusal =
    closedRefusal(state, route, to) ??
    (mayStart(route, from)
      ? undefined
      : refuse("no-route", `This route only answers ${to}'s questions. Use \`awf reply\`.`)) ??
    (resetsMessageCount(state, route, from) ? undefined : roomRefusal(state, route, 1)) ??
    inboxRefusal(state, to);
  return refusal ?? post(draft, route, { from, to, text, via, author, messageId });
}

export function holderReply(draft: Draft, command: CommandOf<"holder-reply">): Refusal | undefined {
  const { state } = draft;
  const { agent, confirm, via, author } = command;
  const badText = confirm ? undefined : textRefusal(command.text);
  if (state.participants.has(agent))
    return confirm
      ? nothingToConfirm(`The request to ${agent}`)
      : (badText ?? answerRequest(draft, command));
  // A question's id identifies its participant, so `--to` needs no `--as`.
  const from =
    command.to !== undefined && command.as === undefined && state.participants.size > 0
      ? undefined
      : speaker(state, command.as);
  const unknown = agentRefusal(state, agent);
  // If the user misspelt a participant as the agent, report the unknown name. Adding `--as` would
  // not help.
  const isMisnamed = typeof from !== "object" || (unknown && from.code === "ambiguous");
  const refusal = badText ?? (isMisnamed ? unknown : from);
  if (refusal || typeof from === "object") return refusal;

  const open = [...state.questions.values()].filter(
    (question) =>
      question.from === agent &&
      question.participant !== undefined &&
      question.to === (from ?? question.to),
  );
  const matching = open.filter(({ id }) => id === (command.to ?? id));
  const confirmable = matching.filter(({ assume }) => assume !== undefined);
  const named = confirm && confirmable.length > 0 ? confirmable : matching;
  const [question, another] = named;
  if (another) {
    const choices = named.map(({ id }) => id);
    const listed = named.map(confirmable.length > 0 ? describeChoice : ({ id }) => id).join(", ");
    const error = `${agent} has ${choices.length} open questions. Name one with --to: ${listed}.`;
    return { code: "ambiguous", error, choices };
  }
  const route = question && routeBetween(state, agent, question.to);
  if (!question || !route) return notOpen(state, command, from, open);
  if (isEnding(state, draft.now)) {
    return refuse("expired", `Question ${question.id} is closed: the run is ending.`);
  }
  if (outlivedScope(state, question, draft.now)) {
    expire(draft, [question], "timeout", "its time ran out");
    return notOpen(draft.state, { ...command, to: question.id }, from, []);
  }
  const text = confirm ? question.assume : command.text;
  if (text === undefined) return nothingToConfirm(`Question ${question.id}`);
  post(draft, route, { from: question.to, to: agent, text, answers: question.id, via, author });
  return judgeAssumption(draft, question.id, text, author ?? question.to);
}

function describeChoice({ id, text, assume }: OpenQuestion): string {
  const [verb, words] = assume === undefined ? ["asks", text] : ["assumes", assume];
  return `${id} (${verb} ${JSON.stringify(shortened(words, 60))})`;
}

function nothingToConfirm(what: string): Refusal {
  return refuse("usage", `${what} has no assumption to confirm. Answer it in words.`);
}

/**
 * Whether the stage or `parallel` that waits for the question has timed out, unseen by any attempt.
 */
function outlivedScope(state: RunState, question: OpenQuestion, now: number): boolean {
  const { id, from } = question;
  if (!isPastItsTime(state, question, now)) return false;
  return state.agents.get(from)?.waits.some((wait) => wait.question === id) ?? true;
}

function textRefusal(text: string): Refusal | undefined {
  if (text.trim() !== "") return sizeRefusal(text);
  return refuse("empty", "The text is blank. Give it as the last argument or on standard input.");
}

function speaker(state: RunState, as: string | undefined): string | Refusal {
  const choices = [...state.participants.keys()];
  const [only, another] = choices;
  if (only === undefined) {
    return refuse("no-participant", `${state.ref} has connected no participant to speak as.`);
  }
  if (as !== undefined) {
    if (choices.includes(as)) return as;
    const error = `${state.ref} has no participant "${as}". It has: ${choices.join(", ")}.`;
    return refuse("no-participant", error);
  }
  if (another === undefined) return only;
  const error = `${state.ref} has several participants. Name one with --as: ${choices.join(", ")}.`;
  return { code: "ambiguous", error, choices };
}

function agentRefusal(state: RunState, agent: string): Refusal | undefined {
  if (agent === AWF || state.agents.has(agent)) return undefined;
  const known = [...state.agents.keys()].join(", ") || "none yet";
  const asked = [...state.requests.keys()].join(", ");
  const requests = asked && ` It waits for \`awf reply\` from: ${asked}.`;
  return refuse(
    "unknown-agent",
    `${state.ref} has no agent "${agent}". Its agents: ${known}.${requests}`,
  );
}

function notOpen(
  state: RunState,
  { agent, to }: HolderMessage & { readonly to?: string },
  participant: string | undefined,
  open: readonly OpenQuestion[],
): Refusal {
  const ended = (participant === undefined ? [...state.participants.keys()] : [participant])
    .flatMap((key) => routeBetween(state, agent, key)?.ended ?? [])
    .findLast(({ id }) => id === (to ?? id));
  const cause = ended
    ? describeEnd(`Question ${ended.id}`, ended.end)
    : to === undefined
      ? `${agent} has no open question.`
      : `${to} is not an open question from ${agent}.`;
  const ids = open.map(({ id }) => id);
  return notOpenRefusal(state, cause, ids);
}
