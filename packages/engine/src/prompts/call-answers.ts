import type { Peer, PeerState, RunState } from "@awf/core";
import { owedBy } from "@awf/core/internal";

const CAN = { send: "you can send", reply: "you can only reply", both: "either can send" };

const WHEN_READ: Record<PeerState, string> = {
  "not-started": "reads it now, in a turn of its own",
  idle: "reads it now, in a turn of its own",
  working: "reads it when its current turn ends",
  awaiting: "reads it with the reply that it is waiting for",
  outside: "is outside the run, and may read it much later",
  stopped: "has stopped",
};

export const RESULT_ACCEPTED = "Result accepted. End your turn.";

/** The first line of every answer while a reply is owed or awaited, so it outlasts a compaction. */
export function standing(state: RunState, key: string): string | undefined {
  const owes = owedBy(state, key).map(({ from }) => `You owe ${from} a reply (wfa reply ${from}).`);
  const awaits = awaitedBy(state, key).map(
    (peer) => `You await ${peer}'s reply: it starts your next turn.`,
  );
  return [...owes, ...awaits].join(" ") || undefined;
}

export function awaitedBy(state: RunState, key: string): string[] {
  const agent = state.agents.get(key);
  if (!agent || agent.operation?.result) return [];
  return agent.waits.filter(({ shown }) => !shown).map(({ peer }) => peer);
}

export function sent(id: string, peer: string, state: PeerState, asks: boolean): string {
  const next = asks ? " Do what needs no answer, then end your turn with no result." : "";
  return `Sent ${id}. ${peer} ${WHEN_READ[state]}.${next}`;
}

export function replied(id: string, peer: string, asks: boolean, hasTask: boolean): string {
  const next = asks
    ? "End your turn to get its answer."
    : hasTask
      ? "Go on with your task."
      : "End your turn when nothing else is left to do.";
  return `Replied to ${peer} (${id}). ${next}`;
}

export function refused(code: string, error: string): string {
  return `Refused (${code}): ${error}`;
}

export function toolFailed(name: string, error: string): string {
  return `The tool ${name} failed: ${error}`;
}

export function misfit(problems: readonly string[]): string {
  return ["Fix this, and run the command again:", ...problems.map((line) => `- ${line}`)].join(
    "\n",
  );
}

export function peerList(peers: readonly Peer[], owes: readonly string[]): string {
  const routes = peers.map(
    ({ peer, can, state, queued, purpose }) =>
      `${peer}: ${CAN[can]}; ${state}${queued > 0 ? `, ${queued} unread` : ""}. Purpose: ${purpose}`,
  );
  return [
    ...(routes.length > 0 ? routes : ["You have no routes."]),
    ...owes.map((peer) => `Reply owed to: ${peer}`),
  ].join("\n");
}
