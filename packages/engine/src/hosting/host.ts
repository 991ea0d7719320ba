import type { AgentRefusalCode, AgentRuntime, ToolCall } from "@awf/core";
import type { Session, SessionRef, TurnEvent } from "@awf/harness";
import type { Request, Response } from "@awf/wfa";
import type { Runtime } from "@awf/workflow";
import type { Briefing } from "../prompts/briefing.ts";

/** Where agents' turns are done: in real harnesses, or by a test's scripts. */
export interface AgentHost {
  /** Starts no process. Rejects when the runtime cannot be had, saying what to do. */
  open(agent: HostedAgent): Promise<AgentDriver>;
  /** Ends everything that the host started. Never throws. */
  close(): Promise<void>;
}

export interface HostedAgent {
  readonly key: string;
  readonly runtime: Runtime;
  readonly cwd: string;
  /** Answers the agent's `wfa` calls. Never rejects. */
  serve(request: Request): Promise<Served>;
  /** For what the operator should know of, though the run goes on. */
  warn(message: string): void;
}

export interface Served extends Response {
  readonly code?: AgentRefusalCode;
  /** Of the message that was sent. */
  readonly id?: string;
  readonly toolCall?: ToolCall;
  /** To `wfa ask`, when it is known by now; `null` if nobody answered. */
  readonly answer?: string | null;
}

export interface AgentDriver {
  readonly runtime: AgentRuntime;
  readonly asksPermission: boolean;
  /** How long a `wfa` call may block. Absent when it may do so for ever. */
  readonly commandPatienceMs?: number;
  /** The warm session if there is one, else `resume` or a new one. Rejects with a `HarnessError`. */
  session(resume: SessionRef | undefined, signal: AbortSignal): Promise<DrivenSession>;
  /** Ends the process, and keeps the session for a later turn. Never throws. */
  release(): Promise<void>;
  /** Never throws. */
  close(): Promise<void>;
}

export interface DrivenSession extends Pick<Session, "ref" | "answer" | "steer"> {
  /** How the agent's shell names `wfa`. */
  readonly command: string;
  /** As a harness's `Session.turn`. */
  turn(request: TurnRequest): AsyncIterable<TurnEvent>;
}

export interface TurnRequest {
  readonly id: string;
  readonly prompt: string;
  /** What the prompt was made from. */
  readonly briefing: Briefing;
  readonly signal: AbortSignal;
}
