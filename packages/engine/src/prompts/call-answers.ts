import type { Peer, PeerState } from "@awf/core";
import { lines, listed } from "./quoting.ts";

const CAN = {
  send: "you can message it",
  reply: "you can only answer its questions",
  both: "you can message each other",
};

const DOING: Record<PeerState, string> = {
  "not-started": "not started",
  idle: "idle",
  working: "working",
  awaiting: "waiting for an answer",
  outside: "a person",
  stopped: "stopped",
};

const WHEN_READ: Record<PeerState, string> = {
  "not-started": "reads it now, in a turn of its own",
  idle: "reads it now, in a turn of its own",
  working: "reads it when its current turn ends",
  awaiting: "reads it with the next answer that it is waiting for",
  outside: "may read it much later",
  stopped: "has stopped",
};

export const RESULT_ACCEPTED = "Result accepted. End your turn.";

/**
 * Added to each command's output while a reply is owed or awaited, so that a compaction cannot make
 * the agent forget.
 */
export function reminder(owes: readonly string[], awaits: readonly string[]): string | undefined {
  const parts = [
    ...owes.map((peer) => `${peer} is waiting for your reply (wfa reply ${peer}).`),
    ...(awaits.length > 0
      ? [`You have asked ${listed(awaits)}. An answer comes only after you end your turn.`]
      : []),
  ];
  return parts.length > 0 ? `\n[Reminder: ${parts.join(" ")}]\n` : undefined;
}

export function sent(peer: string, state: PeerState, asks: boolean): string {
  const next = asks ? " Do what needs no answer, then end your turn with no result." : "";
  return `Sent. ${peer} ${WHEN_READ[state]}.${next}`;
}

export function replied(peer: string, asks: boolean, hasTask: boolean): string {
  const next = asks
    ? "End your turn to get its answer."
    : hasTask
      ? "Go on with your task."
      : "End your turn when nothing else is left to do.";
  return `Replied to ${peer}. ${next}`;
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

export function peerList(
  peers: readonly Peer[],
  owes: readonly string[],
  awaits: readonly string[],
): string {
  const rows = peers.map(
    ({ peer, can, state, queued, purpose }) =>
      `${peer} (${DOING[state]}${queued > 0 ? `, ${queued} unread` : ""}): ${CAN[can]}. Purpose: ${purpose}`,
  );
  return lines(
    ...(rows.length > 0 ? rows : ["You have nobody to message."]),
    owes.length > 0 && `You owe a reply to: ${owes.join(", ")}`,
    awaits.length > 0 && `You are waiting for an answer from: ${awaits.join(", ")}`,
  );
}
