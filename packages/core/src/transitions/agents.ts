import type { AgentRuntime, EntryOf } from "../entries.ts";
import type { AgentState, RunState } from "../state.ts";

export function agentOpened(
  state: RunState,
  { agent: key, runtime }: EntryOf<"agent-opened">,
): RunState {
  const earlier = state.agents.get(key) ?? newAgent(key, runtime);
  // One harness cannot resume another's session.
  const agent = earlier.runtime.harness === runtime.harness ? earlier : withoutSession(earlier);
  return {
    ...state,
    agents: new Map(state.agents).set(key, { ...agent, runtime, stopped: undefined }),
  };
}

function newAgent(key: string, runtime: AgentRuntime): AgentState {
  const counts = { operations: 0, tasks: 0, turns: 0 };
  return {
    key,
    runtime,
    heard: false,
    instructed: false,
    ...counts,
    inbox: [],
    waits: [],
    permitted: [],
  };
}

export function withoutSession(agent: AgentState): AgentState {
  return {
    ...agent,
    session: undefined,
    heard: false,
    instructed: false,
    taught: undefined,
    sessionLost: false,
  };
}
