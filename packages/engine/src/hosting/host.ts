import type {
  AgentRefusalCode,
  AgentRuntime,
  AttemptProcess,
  Ending,
  SandboxSpec,
  ToolCall,
} from "@awf/core";
import type {
  Environment,
  Harness,
  Image,
  McpServer,
  Permissions,
  Session,
  SessionRef,
  Skill,
  TurnEvent,
  TurnOptions,
} from "@awf/harness";
import type { Request, Response } from "@awf/wfa";
import type { AgentSpec, Runtime } from "@awf/workflow";
import type { Briefing } from "../prompts/briefing.ts";

/** The runtime of the calling session. It is known by identity, so no workflow can name it. */
export const CALLER: Runtime = { harness: "caller" };

/** Where agents' turns are done: in real harnesses, or by a test's scripts. */
export interface AgentHost {
  /** How many agents may work at once. Absent when there is no limit. */
  readonly maxAgents?: number;
  /** Whether agents whose keys differ only in letter case would share their files. */
  ignoresCase?(): boolean;
  /** Starts no process. Rejects when the runtime cannot be had, saying what to do. */
  open(agent: HostedAgent): Promise<AgentDriver>;
  /** Resolves once the processes of that attempt are gone. */
  endEarlier?(attempt: AttemptProcess): Promise<void>;
  /** Ends everything that the host started, but for panes kept on request. Never throws. */
  close(outcome?: Ending["outcome"]): Promise<void>;
}

export interface HostedAgent {
  readonly key: string;
  /** As the workflow gave it. */
  readonly spec?: AgentSpec;
  readonly runtime: Runtime;
  readonly cwd: string;
  readonly env: Environment;
  readonly permissions: Permissions;
  readonly skills: readonly Skill[];
  readonly mcp?: Readonly<Record<string, McpServer>>;
  readonly sandbox?: SandboxSpec;
  /** The top of the worktree that `cwd` is in. */
  readonly worktree?: string;
  /** What a commit in its worktree writes, beyond its folder. */
  readonly gitFolders?: readonly string[];
  /** How long its process stays after a turn, if not for the usual short while. */
  readonly warmMs?: number;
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

/** Real paths. */
export interface SandboxReach {
  /** What the sandbox's `write` names. */
  readonly writable: readonly string[];
  /** The top of the checkout that the run's folder is in, if it is in one. */
  readonly checkout?: string;
}

export interface AgentDriver {
  /** Present when the agent is in a sandbox. */
  readonly reach?: SandboxReach;
  readonly runtime: AgentRuntime;
  readonly traits: DriverTraits;
  /** The warm session if there is one, else `resume` or a new one. Rejects with a `HarnessError`. */
  session(resume: SessionRef | undefined, signal: AbortSignal): Promise<DrivenSession>;
  /** As `session`, but never in a pane. Absent when that is no different. */
  headlessSession?: AgentDriver["session"];
  /** For later sessions. Rejects when the harness cannot switch, or not to that. */
  set(change: { readonly model?: string; readonly effort?: string }): Promise<void>;
  /** Starts this agent's session as a copy. Absent when the harness cannot. */
  fork?(from: SessionRef, signal: AbortSignal, original: string): Promise<SessionRef>;
  /** Readies these files for a turn. Without it, the agent is given their paths as they are. */
  attach?(files: readonly string[]): Promise<Attachments>;
  /** Ends the process, and keeps the session for a later turn. Never throws. */
  release(): Promise<void>;
  /** As `release`, for an agent that waits: a pane stays. */
  rest(): Promise<void>;
  /** Never throws. */
  close(): Promise<void>;
}

export interface Attachments {
  /** By which the agent may read them. */
  readonly paths: readonly string[];
  readonly images: readonly Image[];
}

/** As on `Harness`, but without `commandPatienceMs` a `wfa` call may block for ever. */
export type DriverTraits = Pick<
  Harness,
  "asksPermission" | "commandPatienceMs" | "letsGoEarly" | "loadsSkills"
>;

export interface DrivenSession extends Pick<Session, "ref" | "answer" | "steer" | "compact"> {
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
  readonly options?: TurnOptions;
  readonly signal: AbortSignal;
}
