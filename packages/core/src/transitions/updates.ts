import type {
  AgentState,
  OperationState,
  ParticipantState,
  Route,
  RunState,
  Sent,
} from "../state.ts";
import { routeKey } from "../state.ts";

export function withAgent(
  state: RunState,
  key: string,
  change: (agent: AgentState) => Partial<AgentState>,
): RunState {
  const agent = state.agents.get(key);
  if (!agent) return state;
  return { ...state, agents: new Map(state.agents).set(key, { ...agent, ...change(agent) }) };
}

export function withOperation(
  state: RunState,
  key: string,
  change: (operation: OperationState) => Partial<OperationState>,
): RunState {
  return withAgent(state, key, ({ operation }) => ({
    operation: operation && { ...operation, ...change(operation) },
  }));
}

export function withRoute(
  state: RunState,
  ends: { readonly from: string; readonly to: string },
  change: (route: Route) => Partial<Route>,
): RunState {
  const key = routeKey(ends.from, ends.to);
  const route = state.routes.get(key);
  if (!route) return state;
  return { ...state, routes: new Map(state.routes).set(key, { ...route, ...change(route) }) };
}

export function withParticipant(
  state: RunState,
  key: string,
  change: Partial<ParticipantState>,
): RunState {
  const participant = {
    key,
    labels: {},
    released: false,
    ...state.participants.get(key),
    ...change,
  };
  return { ...state, participants: new Map(state.participants).set(key, participant) };
}

export function withSent(state: RunState, agent: string, sent: Sent): RunState {
  return withOperation(state, agent, (operation) => ({ sent: [...operation.sent, sent] }));
}

export function withSentEnd(
  state: RunState,
  agent: string,
  id: string,
  end: Sent["end"],
): RunState {
  return withOperation(state, agent, (operation) => ({
    sent: operation.sent.map((sent) => (sent.id === id ? { ...sent, end } : sent)),
  }));
}

export function without<Value>(map: ReadonlyMap<string, Value>, key: string): Map<string, Value> {
  const copy = new Map(map);
  copy.delete(key);
  return copy;
}
