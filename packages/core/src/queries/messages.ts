import type { AgentState, Letter, OpenQuestion, RunState, Wait } from "../state.ts";

/** The questions that `agent` has seen and not answered. */
export function owedBy(state: RunState, agent: string): OpenQuestion[] {
  return [...state.questions.values()].filter(({ to, read }) => to === agent && read);
}

export function pendingWaits(agent: AgentState): Wait[] {
  return agent.waits.filter(isPending);
}

export function isPending({ end, assumed }: Wait): boolean {
  return end === undefined && assumed === undefined;
}

/**
 * Whether the agent's latest turn asked a question that is still open. Such a turn had nothing left
 * to do but end.
 */
export function hasJustAsked(agent: AgentState): boolean {
  return pendingWaits(agent).some(({ carriedOver }) => !carriedOver);
}

/**
 * Whether the agent needs a turn to learn how a question ended. A form goes to one participant as
 * several questions, so the agent waits until all its questions to that peer have ended.
 */
export function hasAnswerToRead(agent: AgentState): boolean {
  const pending = pendingWaits(agent);
  return (
    agent.waits.some((wait) => !pending.some(({ peer }) => peer === wait.peer)) ||
    queuedFor(agent).some(({ about }) => about !== undefined)
  );
}

/** Whether the agent is between two turns, and only a peer's answer can start the next turn. */
export function isAwaiting(agent: AgentState): boolean {
  if (agent.turn !== undefined || pendingWaits(agent).length === 0) return false;
  const wasCutAtWork = agent.operation?.cut === true && !hasJustAsked(agent);
  return !wasCutAtWork && !hasAnswerToRead(agent);
}

/** The messages that would start a turn of their own. */
export function queuedFor(agent: AgentState): Letter[] {
  return agent.inbox.filter((letter) => letter.state === "queued");
}

/** A holder's message that starts no turn, because its agent waits for an answer. */
export interface UnreadMessage {
  /** The message's id. */
  readonly id: string;
  /** The key of the participant who wrote. */
  readonly from: string;
  /** The key of the agent. */
  readonly to: string;
  /** The message. */
  readonly text: string;
  /** The id of the open question. The agent reads the message with its answer. */
  readonly behind: string;
}

export function unreadBehindQuestions(state: RunState): UnreadMessage[] {
  return [...state.agents.values()].flatMap((agent) => {
    const [wait] = pendingWaits(agent);
    if (!wait || hasAnswerToRead(agent)) return [];
    return queuedFor(agent)
      .filter(({ via, answers }) => via !== undefined && answers === undefined)
      .map(({ id, from, to, text }) => ({ id, from, to, text, behind: wait.question }));
  });
}

/**
 * Whether every message has been read, and the turns that messages started are over. Messages
 * queued behind an `agent.run` are ignored, since they cannot be read until that call ends.
 */
export function messagesSettled(state: RunState): boolean {
  return [...state.agents.values()].every(hasReadAll);
}

/** Like `messagesSettled`, for one agent. */
export function hasReadAll(agent: AgentState): boolean {
  return agent.operation ? agent.operation.task !== undefined : queuedFor(agent).length === 0;
}
