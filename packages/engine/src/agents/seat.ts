import type { AgentState, RunState } from "@awf/core";
import type { AttemptParts } from "../attempt-parts.ts";
import type { AgentDriver } from "../hosting/host.ts";
import type { BriefedTask } from "../prompts/briefing.ts";
import type { Scope } from "../scopes/scope.ts";
import type { Tools } from "./tools.ts";
import type { TurnClock } from "./turn-clock.ts";

/** One open agent, as this attempt holds it. What must last is in the record, not here. */
export interface Seat extends AttemptParts {
  readonly key: string;
  readonly instructions?: string;
  readonly tools: Tools;
  readonly driver: AgentDriver;
  /** Aborts, with the reason as text, when the agent is closed. */
  readonly closed: AbortSignal;
  operation?: LiveOperation;
}

export interface LiveOperation {
  readonly task?: BriefedTask;
  readonly scope: Scope;
  readonly turnClock: TurnClock;
  /** Aborts when the operation must end: its scope did, its time is up, or its agent was closed. */
  readonly signal: AbortSignal;
  /** Whether the model has shown any sign of life in the turn under way. */
  heard: boolean;
  toolCall?: { readonly name: string; readonly done: Promise<unknown> };
}

export function agentIn(state: RunState, key: string): AgentState {
  const agent = state.agents.get(key);
  if (!agent) throw new Error(`The record of ${state.ref} has no agent ${key}.`);
  return agent;
}
