import { groupByChild } from "@awf/client/internal/child-groups";
import type { AgentState, RunState } from "@awf/core";

/** The agent that a typed message goes to. */
export interface Focus {
  readonly agent?: string;
  /**
   * True once the operator has chosen the agent. The focus then stops following the working agent.
   */
  readonly chosen: boolean;
}

/** The open agents, in the table's order. */
function openAgents(state: RunState): AgentState[] {
  return groupByChild([...state.agents.values()], ({ key }) => key).flatMap(({ members }) =>
    members.filter(({ stopped }) => stopped === undefined),
  );
}

/**
 * Moves the focus off a closed agent. Unless chosen, it also moves from an idle agent to a working
 * one.
 */
export function followWork(focus: Focus, state: RunState): Focus {
  const open = openAgents(state);
  const current = open.find(({ key }) => key === focus.agent);
  if (current && (focus.chosen || current.operation)) return focus;
  const next = open.find(({ operation }) => operation) ?? current ?? open[0];
  return { agent: next?.key, chosen: false };
}

export function moveFocus(focus: Focus, state: RunState, step: 1 | -1): Focus {
  const open = openAgents(state);
  const at = open.findIndex(({ key }) => key === focus.agent);
  return { agent: open.at((at + step) % open.length)?.key, chosen: true };
}
