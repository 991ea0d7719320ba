import type { TurnKind } from "../entries.ts";
import type { AgentState, RunState } from "../state.ts";
import { settledOutcome } from "../workspace/outcome.ts";
import { hasAnswerToRead, isAwaiting, owedBy } from "./messages.ts";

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
  /** An own question is still waiting for its answer. */
  readonly isAsking: boolean;
  /** An own question went unanswered, and the agent has not been told. */
  readonly hasUnreported: boolean;
}

/** Chooses what an agent does next, between two turns of an operation. */
export function nextMove(state: RunState, agent: AgentState, own: OwnQuestionStatus): Move {
  const { check, result, cut } = agent.operation ?? {};
  if (check && settledOutcome(agent.operation)) return "end";
  if (check?.running) return "check";
  if (result) return "stop";
  // The agent handed back its result without waiting for its open questions, so the fix does not
  // wait either.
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
