import type { AgentMessage, CommandOf, InTurn } from "../commands.ts";
import { owedBy, pendingWaits } from "../queries/messages.ts";
import { peerName, peersOf } from "../queries/peers.ts";
import { mayStart, routeBetween } from "../queries/routes.ts";
import { type Refusal, refuse } from "../refusal.ts";
import type { Route, RunState } from "../state.ts";
import { assumeRefusal, unassumedRefusal } from "./assumptions.ts";
import type { Draft } from "./draft.ts";
import { expire } from "./questions.ts";
import { asking, closedRefusal, inboxRefusal, post, roomRefusal, sizeRefusal } from "./sending.ts";

const NO_OPERATION = refuse(
  "no-operation",
  "You are not in a turn: the one that started this command is over. Do not repeat it.",
);

/** Refuses a call that is not from the current turn, such as one left over from an earlier turn. */
export function turnRefusal(state: RunState, { agent, turn }: InTurn): Refusal | undefined {
  return turn !== null && state.agents.get(agent)?.turn === turn ? undefined : NO_OPERATION;
}

/** Why this turn may not hand back a result, whatever the result's value. */
export function resultRefusal(state: RunState, call: InTurn): Refusal | undefined {
  const agent = state.agents.get(call.agent);
  const operation = agent?.operation;
  if (!agent || !operation || turnRefusal(state, call)) return NO_OPERATION;
  const [owed] = namesOwed(state, call.agent);
  if (!operation.task) {
    const next = owed ? `Answer with \`wfa reply ${owed}\`, then end` : "End";
    return refuse("no-result", `A message started this turn: it has no result. ${next} your turn.`);
  }
  if (operation.result) {
    return refuse("no-operation", "Your result was already accepted, and stands. End your turn.");
  }
  if (owed === undefined) return unassumedRefusal(state, agent);
  return refuse(
    "owes-reply",
    `${owed} is waiting for your answer. Run \`wfa reply ${owed}\`, then hand back your result.`,
  );
}

export function result(draft: Draft, command: CommandOf<"result">): Refusal | undefined {
  const agent = draft.state.agents.get(command.agent);
  const refusal = resultRefusal(draft.state, command);
  if (refusal || !agent) return refusal;

  const unread = agent.waits.filter((wait) => wait.end?.kind === "answered" && !wait.shown);
  if (unread.length > 0) {
    // Also show what the peer sent before its reply, so that the route's messages stay in order.
    const last = agent.inbox.findLastIndex(({ answers }) =>
      unread.some((wait) => wait.question === answers),
    );
    const carries = agent.inbox
      .slice(0, last + 1)
      .filter(({ from, state }) => state !== "shown" && unread.some((wait) => wait.peer === from))
      .map((letter) => letter.id);
    draft.add({ type: "messages-shown", agent: agent.key, carries });
    return refuse(
      "unread-reply",
      "An answer that you asked for has arrived. Read it below, then hand back your result again.",
    );
  }

  draft.add({ type: "result-accepted", agent: agent.key, value: command.value });
  const toAgents = [...draft.state.questions.values()].filter(
    ({ from, participant }) => from === agent.key && participant === undefined,
  );
  return expire(draft, toAgents, "dropped", `${agent.key} finished without the answer`);
}

export function send(draft: Draft, command: CommandOf<"send">): Refusal | undefined {
  const { state } = draft;
  const { agent: from, peer: to, text, asks } = command;
  const route = routeBetween(state, from, to);
  const early = turnRefusal(state, command) ?? contentRefusal(command);
  if (early) return early;
  if (!route) return unknownPeer(state, from, to);

  const refusal =
    closedRefusal(state, route, to) ??
    directionRefusal(state, route, command) ??
    (asks && askingRefusal(state, command)) ??
    assumeRefusal(state, route, command) ??
    roomRefusal(state, route, asks ? 2 : 1) ??
    inboxRefusal(state, to);
  return refusal ?? post(draft, route, { from, to, text, asks: asking(draft, route, asks) });
}

export function reply(draft: Draft, command: CommandOf<"reply">): Refusal | undefined {
  const { state } = draft;
  const { agent: from, peer: to, text, asks } = command;
  const route = routeBetween(state, from, to);
  const question = owedBy(state, from).find((owed) => owed.from === to);
  const early = turnRefusal(state, command) ?? contentRefusal(command);
  if (early) return early;
  if (!route || !question) return nothingOwed(state, route, command);

  // A reply may ask a question back. Check that question as if the reply had already used its
  // reserved slot and ended the asker's wait.
  const refusal =
    asks &&
    (askingRefusal(state, command, question.id) ??
      assumeRefusal(state, route, command) ??
      askBackRefusal(state, route));
  return (
    refusal ??
    post(draft, route, {
      from,
      to,
      text,
      answers: question.id,
      asks: asking(draft, route, asks),
    })
  );
}

/** The peers that wait for the agent's reply, by the names that the agent knows. */
export function namesOwed(state: RunState, agent: string): string[] {
  return owedBy(state, agent).map(({ from }) => peerName(state, agent, from));
}

function contentRefusal({ text, asks }: AgentMessage): Refusal | undefined {
  return sizeRefusal([text, asks?.assume, ...(asks?.options ?? [])].join(""));
}

function unknownPeer(state: RunState, from: string, to: string): Refusal {
  const peers = peersOf(state, from).filter(({ can }) => can !== "reply");
  const next = peers.length
    ? `You can send to: ${peers.map(({ peer }) => peerName(state, from, peer)).join(", ")}.`
    : "You have nobody to send to; go on by yourself.";
  return refuse("no-route", `You cannot message ${JSON.stringify(to)}. ${next}`);
}

function directionRefusal(state: RunState, route: Route, call: AgentMessage): Refusal | undefined {
  if (mayStart(route, call.agent)) return undefined;
  const peer = peerName(state, call.agent, call.peer);
  const next = owedBy(state, call.agent).some(({ from }) => from === call.peer)
    ? `Answer its question with \`wfa reply ${peer}\`.`
    : "None is open, and no acknowledgement is needed.";
  return refuse(
    "no-route",
    `You cannot write to ${peer} first: your side only answers questions. ${next}`,
  );
}

function askBackRefusal(state: RunState, route: Route): Refusal | undefined {
  if (!roomRefusal(state, route, 1)) return undefined;
  return refuse(
    "limit",
    `The ${route.grant.maxMessages} messages allowed between you leave no room for another answer. Reply without --await-reply.`,
  );
}

function askingRefusal(
  state: RunState,
  call: AgentMessage,
  answering?: string,
): Refusal | undefined {
  const agent = state.agents.get(call.agent);
  if (!agent) return NO_OPERATION;
  if (!agent.runtime.resumes) {
    return refuse(
      "unsupported",
      `${agent.runtime.harness} cannot wait for a reply. Send without --await-reply, and name a file for the answer.`,
    );
  }
  if (agent.operation?.result && state.agents.has(call.peer)) {
    return refuse(
      "no-operation",
      "Your result was accepted, so nothing is left to wait in. Send without --await-reply, or end your turn.",
    );
  }
  const name = peerName(state, call.agent, call.peer);
  if (agent.waits.some(({ peer, shown }) => peer === call.peer && !shown)) {
    return refuse(
      "awaiting",
      `You have already asked ${name} a question. End your turn to get the answer, then ask again. To add to the question, send without --await-reply.`,
    );
  }
  if (waitsOn(state, call.peer, call.agent, answering)) {
    return refuse(
      "cycle",
      `${name} is waiting on you, directly or through others, so neither could go on. Answer the question put to you first (if you have not seen it, it comes when this turn ends), or send without --await-reply.`,
    );
  }
  return undefined;
}

/** Whether any chain of open questions, leaving out `except`, leads from `start` to `target`. */
function waitsOn(state: RunState, start: string, target: string, except?: string): boolean {
  const reached = new Set([start]);
  for (const key of reached) {
    const agent = state.agents.get(key);
    for (const { peer, question } of agent ? pendingWaits(agent) : []) {
      if (question !== except) reached.add(peer);
    }
  }
  return reached.has(target);
}

function nothingOwed(state: RunState, route: Route | undefined, call: AgentMessage): Refusal {
  const { agent } = call;
  const peer = peerName(state, agent, call.peer);
  if (route?.closed !== undefined) {
    return refuse(
      "closed",
      `You can no longer message ${peer}: ${route.closed}. Go on without it.`,
    );
  }
  const last = route?.ended.findLast(({ from }) => from === call.peer);
  if (last?.end.kind === "expired") {
    return refuse(
      "expired",
      `${peer}'s question is closed: ${last.end.detail}. No reply is needed.`,
    );
  }
  const owed = namesOwed(state, agent);
  const next =
    owed.length > 0
      ? `You owe one to ${owed.join(", ")}.`
      : route && mayStart(route, agent)
        ? `To tell it something, use \`wfa send ${peer}\`.`
        : "No acknowledgement is needed.";
  return refuse("none-owed", `You owe ${peer} no reply. ${next}`);
}
