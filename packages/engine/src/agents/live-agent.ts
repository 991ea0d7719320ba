import type { AgentRuntime, AgentState, RunState } from "@awf/core";
import type { AgentSpec, AnyTool, Ask } from "@awf/workflow";
import type { KeepAlive } from "../attempt/keep-alive.ts";
import type { AgentDriver } from "../hosting/host.ts";
import type { LiveOperation } from "./live-operation.ts";
import type { Observers } from "./observers.ts";
import type { RetryPolicy } from "./retry.ts";
import type { Candidate, RuntimeList } from "./runtime-list.ts";

export type Tools = ReadonlyMap<string, AnyTool>;

/** The in-memory state of one open agent. Whatever must outlive the attempt is in the record. */
export interface LiveAgent {
  readonly key: string;
  /** An absolute path. */
  readonly cwd: string;
  readonly env: AgentSpec["env"];
  readonly instructions?: string;
  readonly tools: Tools;
  readonly retry: RetryPolicy;
  readonly keepAlive?: KeepAlive;
  readonly observers: Observers;
  ask?: Ask;
  readonly runtimes: RuntimeList;
  /** The current runtime's driver. It changes when the agent switches runtimes. */
  readonly driver: AgentDriver;
  readonly limitPolicy: LimitPolicy;
  readonly hasOwnEnv: boolean;
  /** Aborts, with the reason as text, when the agent is closed. */
  readonly closed: AbortSignal;
  operation?: LiveOperation;
}

export function agentIn(state: RunState, key: string): AgentState {
  const agent = state.agents.get(key);
  if (!agent) throw new Error(`The record of ${state.ref} has no agent ${key}.`);
  return agent;
}

/** The runtime in the form that the record stores. */
export function runtimeOf({ name, driver }: Candidate): AgentRuntime {
  return { name, ...driver.runtime };
}

/** What an agent does at a usage limit. `retry` and `wait-if-detached` are the defaults. */
export type LimitPolicy = "wait" | "fail" | "retry" | "wait-if-detached";
