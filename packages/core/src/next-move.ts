import type { TurnKind } from "./entries.ts";
import { hasAnswerToRead, isAwaiting, owedBy } from "./queries.ts";
import type { AgentState, RunState } from "./state.ts";

/**
 * A kind of turn to start, or:
 * - `await-user`, `await-peers`: wait for the answer to a question.
 * - `give-up`: expire the questions that the agent was reminded of and still has not answered.
 * - `stop`: nothing calls for another turn.
 */
export type Move = TurnKind | "await-user" | "await-peers" | "give-up" | "stop";

/** What only the live attempt knows of an agent's own questions. */
export interface OwnQuestionStatus {
  /** One is still waiting for its answer. */
  readonly isAsking: boolean;
  /** One went unanswered, and the agent has not been told. */
  readonly hasUnreported: boolean;
}

/** What an agent that is in an operation, and between two turns, does next. */
export function nextMove(state: RunState, agent: AgentState, own: OwnQuestionStatus): Move {
  if (agent.operation?.result) return "stop";
  if (own.isAsking) return "await-user";
  if (isAwaiting(agent)) return "await-peers";
  if (agent.operation?.cut) return "recovery";
  if (agent.operation?.turns === 0) return "first";
  if (hasAnswerToRead(agent) || own.hasUnreported) return "resumed";

  const owed = owedBy(state, agent.key);
  if (owed.some(({ reminded }) => reminded)) return "give-up";
  return owed.length > 0 ? "reminder" : "stop";
}
