import { groupByChild } from "@awf/client/internal/child-groups";
import type { AgentState, RunState } from "@awf/core";

/** The agent that a typed word goes to. */
export interface Focus {
  readonly agent?: string;
  /** Once the person has chosen, it no longer follows the work. */
  readonly chosen: boolean;
}

/** Grouped as the table groups them. */
function openAgents(state: RunState): AgentState[] {
  return groupByChild([...state.agents.values()], ({ key }) => key).flatMap(({ members }) =>
    members.filter(({ stopped }) => stopped === undefined),
  );
}

/** It leaves an agent that has closed and, unless chosen, one that rests while another works. */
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
