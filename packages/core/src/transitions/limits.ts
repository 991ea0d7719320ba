import type { EntryOf } from "../entries.ts";
import type { RunState } from "../state.ts";
import { withoutSession } from "./agents.ts";
import { withAgent, withOperation } from "./updates.ts";

export function limitReached(state: RunState, entry: EntryOf<"limit-reached">): RunState {
  const { agent, login, until, reason } = entry;
  const limits = new Map(state.limits).set(login, { until, reason });
  return withOperation(
    withTurnPending({ ...state, limits }, agent),
    agent,
    ({ limitsInARow = 0 }) => ({
      limitsInARow: limitsInARow + 1,
    }),
  );
}

export function handedOver(state: RunState, { agent, runtime }: EntryOf<"handed-over">): RunState {
  return withAgent(withTurnPending(state, agent), agent, (it) => ({
    ...withoutSession(it),
    runtime,
    sessionLost: it.heard || it.sessionLost || it.operation?.cut,
  }));
}

/**
 * Marks the operation as cut, so that another turn follows. A turn that could not run, such as a
 * nudge, must not count as the agent's last turn.
 */
function withTurnPending(state: RunState, agent: string): RunState {
  // If an answer started this turn, or the turn asked a question, the answer starts the next turn
  // instead.
  const waits = state.agents.get(agent)?.waits.some(({ end, carriedOver }) => end || !carriedOver);
  return withOperation(state, agent, ({ cut, turns }) => ({
    cut: cut || (turns > 0 && !waits),
    limitWait: undefined,
  }));
}
