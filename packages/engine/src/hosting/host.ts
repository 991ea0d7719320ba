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

/** The runtime of the calling session. It is compared by identity, so no workflow can name it. */
export const CALLER: Runtime = { harness: "caller" };

/** Runs agents' turns, in real harnesses or with a test's scripts. */
export interface AgentHost {
  /** How many agents may work at once. Absent when there is no limit. */
  readonly maxAgents?: number;
  /** Whether agents whose keys differ only in letter case would share their files. */
  ignoresCase?(): boolean;
  /** Starts no process. Rejects, saying what to do, when the runtime is not available. */
  open(agent: HostedAgent): Promise<AgentDriver>;
  /** Resolves once the processes of that attempt are gone. */
  endEarlier?(attempt: AttemptProcess): Promise<void>;
  /**
   * Ends everything that the host started, except panes that the user asked to keep. Never throws.
   */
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
  /** The folders outside the worktree that a commit in it must write. */
  readonly gitFolders?: readonly string[];
  /** How long the agent's process stays alive after a turn, if not for the default time. */
  readonly warmMs?: number;
  /** Answers the agent's `wfa` calls. Never rejects. */
  serve(request: Request): Promise<Served>;
  /** Tells the operator of a problem that does not stop the run. */
  warn(message: string): void;
}

export interface Served extends Response {
  readonly code?: AgentRefusalCode;
  /** The id of the message that was sent. */
  readonly id?: string;
  readonly toolCall?: ToolCall;
  /** The answer to `wfa ask`, if it is known by now. `null` if nobody answered. */
  readonly answer?: string | null;
}

/** What a sandboxed agent may write. The paths have their symlinks resolved. */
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
  /**
   * The running session if there is one. Otherwise resumes `resume`, or starts a new session.
   * Rejects with a `HarnessError`.
   */
  session(resume: SessionRef | undefined, signal: AbortSignal): Promise<DrivenSession>;
  /** Like `session`, but never in a pane. Absent if the driver has no panes. */
  headlessSession?: AgentDriver["session"];
  /**
   * Changes the model or the effort for later sessions. Rejects if the harness cannot make that
   * change.
   */
  set(change: { readonly model?: string; readonly effort?: string }): Promise<void>;
  /** Starts this agent's session as a copy of `from`. Absent when the harness cannot fork. */
  fork?(from: SessionRef, signal: AbortSignal, original: string): Promise<SessionRef>;
  /** Readies these files for a turn. Without it, the agent is given their paths as they are. */
  attach?(files: readonly string[]): Promise<Attachments>;
  /** Ends the process, and keeps the session for a later turn. Never throws. */
  release(): Promise<void>;
  /** Like `release`, but leaves a pane open. For an agent that is waiting. */
  rest(): Promise<void>;
  /** Never throws. */
  close(): Promise<void>;
}

export interface Attachments {
  /** The paths at which the agent may read the files. */
  readonly paths: readonly string[];
  readonly images: readonly Image[];
}

/** As on `Harness`, but without `commandPatienceMs` a `wfa` call may block for ever. */
export type DriverTraits = Pick<
  Harness,
  "asksPermission" | "commandPatienceMs" | "letsGoEarly" | "loadsSkills"
>;

export interface DrivenSession extends Pick<Session, "ref" | "answer" | "steer" | "compact"> {
  /** The shell word with which the agent runs `wfa`. */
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
