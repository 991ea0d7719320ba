import type { AgentState, Question, RunState } from "@awf/core";
import type { Ask } from "@awf/workflow";
import type { AttemptParts } from "../attempt-parts.ts";
import type { AgentDriver, DrivenSession } from "../hosting/host.ts";
import type { BriefedTask } from "../prompts/briefing.ts";
import type { Scope } from "../scopes/scope.ts";
import type { KeepAlive } from "../suspension.ts";
import type { Observers } from "./observers.ts";
import type { RetryPolicy } from "./retry.ts";
import type { Claim } from "./slots.ts";
import type { Tools } from "./tools.ts";
import type { TurnClock } from "./turn-clock.ts";

/** One open agent, as this attempt holds it. What must last is in the record, not here. */
export interface Seat extends AttemptParts {
  readonly key: string;
  readonly instructions?: string;
  readonly tools: Tools;
  readonly retry: RetryPolicy;
  readonly keepAlive?: KeepAlive;
  /** Opens the routes of this agent whose grants were replayed without effect. */
  grantDeferred(): Promise<void>;
  readonly observers: Observers;
  ask?: Ask;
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
  /** Aborts when it ends in any way but well. After a good end, a question still up stays up. */
  readonly abandoned: AbortSignal;
  readonly asking: Set<Promise<unknown>>;
  readonly untold: Question[];
  /** The last thing that the model said. */
  said: string;
  turn?: LiveTurn;
  claim?: Claim;
  toolCall?: { readonly name: string; readonly done: Promise<unknown> };
}

export interface LiveTurn {
  readonly id: string;
  readonly session: DrivenSession;
  /** Aborts when its stream has ended. */
  readonly over: AbortSignal;
  /** What must be in the record before its end is. */
  readonly showing: Promise<unknown>[];
  /** Whether the model has shown any sign of life. */
  heard: boolean;
}

/** For a wait in the middle of a turn, during which another agent may have its slot. */
export function offSlot<Value>(
  { claim }: LiveOperation,
  wait: () => Promise<Value>,
): Promise<Value> {
  return claim ? claim.without(wait) : wait();
}

export function agentIn(state: RunState, key: string): AgentState {
  const agent = state.agents.get(key);
  if (!agent) throw new Error(`The record of ${state.ref} has no agent ${key}.`);
  return agent;
}
