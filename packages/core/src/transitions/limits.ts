import type { EntryOf } from "../entries.ts";
import type { RunState } from "../state.ts";
import { withoutSession } from "./attempts.ts";
import { withAgent, withOperation } from "./updates.ts";

export function limitReached(state: RunState, entry: EntryOf<"limit-reached">): RunState {
  const { agent, login, until, reason } = entry;
  const limits = new Map(state.limits).set(login, { until, reason });
  return withOperation(toBeTakenUp({ ...state, limits }, agent), agent, ({ limitsInARow = 0 }) => ({
    limitsInARow: limitsInARow + 1,
  }));
}

export function handedOver(state: RunState, { agent, runtime }: EntryOf<"handed-over">): RunState {
  return withAgent(toBeTakenUp(state, agent), agent, (it) => ({
    ...withoutSession(it),
    runtime,
    sessionLost: it.heard || it.sessionLost || it.operation?.cut,
  }));
}

/** A turn that could not run, such as a nudge, must not count as the agent's last word. */
function toBeTakenUp(state: RunState, agent: string): RunState {
  // An answer takes it up instead, if the turn was started by one or has asked for one.
  const waits = state.agents.get(agent)?.waits.some(({ end, carriedOver }) => end || !carriedOver);
  return withOperation(state, agent, ({ cut, turns }) => ({
    cut: cut || (turns > 0 && !waits),
    limitWait: undefined,
  }));
}
