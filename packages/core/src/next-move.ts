import type { TurnKind } from "./entries.ts";
import { hasAnswerToRead, isAwaiting, owedBy } from "./queries.ts";
import type { AgentState, RunState } from "./state.ts";
import { settledOutcome } from "./workspace/standing.ts";

/**
 * A kind of turn to start, or:
 * - `await-user`, `await-peers`: wait for the answer to a question.
 * - `give-up`: expire the questions that the agent was reminded of and still has not answered.
 * - `check`: run the check that an earlier attempt began.
 * - `stop`: nothing calls for another turn, though a hook may, and a result may need its check.
 * - `end`: the check has settled the outcome.
 */
export type Move = TurnKind | "await-user" | "await-peers" | "give-up" | "check" | "stop" | "end";

/** What only the live attempt knows of an agent's own questions. */
export interface OwnQuestionStatus {
  /** One is still waiting for its answer. */
  readonly isAsking: boolean;
  /** One went unanswered, and the agent has not been told. */
  readonly hasUnreported: boolean;
}

/** What an agent that is in an operation, and between two turns, does next. */
export function nextMove(state: RunState, agent: AgentState, own: OwnQuestionStatus): Move {
  const { check, result, cut } = agent.operation ?? {};
  if (check && settledOutcome(agent.operation)) return "end";
  if (check?.running) return "check";
  if (result) return "stop";
  // It handed its result back without waiting for its open questions, so the fix does not either.
  if (check?.failure && !check.failure.told && !cut) return "fix";
  if (own.isAsking) return "await-user";
  if (isAwaiting(agent)) return "await-peers";
  if (cut) return "recovery";
  if (agent.operation?.turns === 0) return "first";
  if (hasAnswerToRead(agent) || own.hasUnreported) return "resumed";

  const owed = owedBy(state, agent.key);
  if (owed.some(({ reminded }) => reminded)) return "give-up";
  return owed.length > 0 ? "reminder" : "stop";
}
