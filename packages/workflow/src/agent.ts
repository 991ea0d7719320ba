import type { Duration, OnLimit, PassedCheck, SandboxSpec, ToolCall, Usage } from "@awf/core";
import type { Hook, Moment, Watcher } from "./observing.ts";
import type { Ask } from "./questions.ts";
import type { AnySchema, OutputOf } from "./schema.ts";
import type { AnyTool } from "./tool.ts";
import type { Check } from "./workspace.ts";

/** How long, until when, or no limit of its own. It never reaches past the scope around it. */
export type Timeout = Duration | Date | false;

/** `"tui"` is the harness's own interface in a tmux pane, where a person can watch and type. */
export type Placement = "headless" | "tui";

export type Runtime =
  | "claude"
  | "codex"
  | "pi"
  | "cursor"
  | (string & {})
  | { readonly alias: string; readonly placement?: Placement; readonly effort?: string }
  | HarnessRuntime;

export interface HarnessRuntime {
  readonly harness: string;
  /** Left out, the harness's own default applies. */
  readonly model?: string;
  readonly effort?: string;
  readonly placement?: Placement;
}

/**
 * `"workspace"`, the default, lets it edit its folder and run commands; an object widens that.
 * Paths are relative to `wf.cwd`.
 */
export type Permissions =
  | "workspace"
  | "full"
  | {
      readonly write?: readonly string[];
      /** More folders that it may read. */
      readonly read?: readonly string[];
      readonly network?: boolean;
      /** Tools that need no permission, by the harness's names for them, such as `"WebFetch"`. */
      readonly allow?: readonly string[];
    };

/** A server that is started as a command, or one that is reached over HTTP. */
export type McpServer =
  | {
      /** A program on `PATH`, or a path relative to `wf.cwd`. It starts in the agent's folder. */
      readonly command: string;
      readonly args?: readonly string[];
      readonly env?: Readonly<Record<string, string>>;
    }
  | { readonly url: string; readonly headers?: Readonly<Record<string, string>> };

export interface Retry {
  /** In all, the first included. 3 by default, or as many as fit if `within` is given. */
  readonly tries?: number;
  /** From the first failure. `"5m"` by default. */
  readonly within?: Duration;
}

export interface AgentSpec {
  /** Its name in the run, and the name that peers send to. */
  readonly key: string;
  /**
   * With a list, the next takes the agent over when one is limited, not logged in or not installed.
   *
   * @example
   * await wf.agents.open({ key: "dev", runtime: ["claude", "codex"] });
   */
  readonly runtime: Runtime | readonly Runtime[];
  /** Standing instructions, given at the start of its session and again after a compaction. */
  readonly instructions?: string;
  /** Relative to `wf.cwd`, which is the default. */
  readonly cwd?: string;
  /** On top of awf's own environment; `undefined` removes a variable. Never recorded. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  readonly permissions?: Permissions;
  /** Confines its harness by the operating system, in place of `permissions`. */
  readonly sandbox?: SandboxSpec;
  /** Folders that hold a `SKILL.md`, relative to `wf.cwd`, for this agent alone. */
  readonly skills?: readonly { readonly path: string }[];
  /**
   * MCP servers for this agent alone, by name. Their tools need no permission. Never recorded.
   *
   * @example
   * await wf.agents.open({ key: "qa", runtime: "claude", mcp: { db: { command: "db-mcp" } } });
   */
  readonly mcp?: Readonly<Record<string, McpServer>>;
  /** For failures that may pass, such as a rate limit. */
  readonly retry?: Retry | false;
  /**
   * `"wait"` sits out a usage limit, with the turn's clock stopped. Left out, `--on-limit` or the
   * configuration decides. With neither, a list of runtimes waits unless it has `retry`.
   */
  readonly onLimit?: OnLimit;
  /** Keeps its process warm, and the run from parking, for `window` (one hour) after each turn. */
  readonly keepAlive?:
    | boolean
    | { readonly window?: Duration; readonly onTimeout?: (agent: Agent) => unknown };
  /** Up to 16, by the name that the agent calls. */
  readonly tools?: Readonly<Record<string, AnyTool>>;
  /** The first value of `agent.ask`. */
  readonly ask?: Ask;
}

export interface RunOptions {
  readonly prompt: string;
  /** Relative to `wf.cwd`. The model sees an image, and is given a path to any other file. */
  readonly files?: readonly string[];
  /** The agent's working time. It stops while the agent waits for a person. */
  readonly timeout?: Timeout;
  readonly label?: string;
  /** What to tell an agent that ends its turn with no answer; `false` gives up at once. */
  readonly nudge?: boolean | string | { readonly prompt: string };
  /**
   * Runs in the agent's folder once it has handed back its result. If it fails, the agent gets the
   * output as its next turn. After the last try, the outcome is `blocked`.
   *
   * @example
   * await dev.run({ prompt: "Fix the parser.", check: "npm test", mustChange: true });
   */
  readonly check?: Check;
  /** Sends a result back, as a failed check does, if no file has changed. Needs a git repository. */
  readonly mustChange?: boolean;
}

export type Outcome<Value> = {
  readonly usage: Usage;
  readonly toolCalls: readonly ToolCall[];
  /** The alias or harness that did the work. After a handover, the one that ended it. */
  readonly runtime?: string;
} & (
  | {
      readonly kind: "answered";
      readonly answered: true;
      readonly value: Value;
      /** Present if it ran with a `check`. */
      readonly check?: PassedCheck;
    }
  | {
      readonly kind: "unanswered" | "blocked" | "timed-out" | "cancelled";
      readonly answered: false;
      readonly reason: string;
    }
  | {
      readonly kind: "failed";
      readonly answered: false;
      readonly reason: string;
      /** A rate limit, an overload or a crash: the same turn may work later. */
      readonly retryable: boolean;
      /** Milliseconds since the epoch. */
      readonly retryAt?: number;
      /** The command that the operator should run to log in. */
      readonly login?: string;
    }
);

/**
 * A turn that `agent.start` has begun. Awaited, it gives what `agent.run` does. It is also a branch
 * for `wf.race`. It ends with the stage, item or pass of the event loop that started it.
 */
export interface TurnHandle<Value = string>
  extends Pick<Promise<{ outcome: Outcome<Value> }>, "then" | "catch" | "finally"> {
  /**
   * Stops the turn, its commands and its check, and withdraws its open questions. The outcome is
   * then `cancelled`, unless the turn already has one. The agent stays open, in the same session.
   * Resolves once the turn has stopped, and never rejects.
   *
   * @example
   * const notes = writer.start({ prompt: "Draft the release notes." });
   * if (!(await wf.exec("npm test")).ok) await notes.cancel("the tests failed");
   */
  cancel(reason?: string): Promise<void>;
}

export interface Agent {
  readonly key: string;
  /** Its key in the run: the same as `key`, or `auth/reviewer` if the child `auth` opened it. */
  readonly id: string;
  /** Who answers its own questions. Unset, the person at the prompt does, if there is one. */
  ask?: Ask | null;
  /** The result unsubscribes. A watcher that throws is logged. */
  watch(watcher: Watcher): () => void;
  /** The result unsubscribes. A hook that throws is logged, and gives no verdict. */
  readonly hooks: { on(moment: Moment, hook: Hook): () => void };
  /**
   * Gives the agent a task, after those already queued and in the same session. Whatever the agent
   * does is an outcome: this rejects only on misuse, or when the scope around it has ended.
   */
  run<const S extends AnySchema>(
    options: RunOptions & { readonly schema: S },
  ): Promise<{ outcome: Outcome<OutputOf<S>> }>;
  run(options: RunOptions & { readonly schema?: undefined }): Promise<{ outcome: Outcome<string> }>;
  /**
   * As `run`, but gives a handle at once, with which to await, cancel or race the turn.
   *
   * @example
   * const fix = fixer.start({ prompt: "Fix the build." });
   * const won = await wf.race("fix", { fix, closed: wf.signal("closed") });
   * if (won.closed) return "dropped";
   */
  start<const S extends AnySchema>(
    options: RunOptions & { readonly schema: S },
  ): TurnHandle<OutputOf<S>>;
  start(options: RunOptions & { readonly schema?: undefined }): TurnHandle<string>;
  /** Switches its later turns, in the same session. Waits its turn, as do the next two. */
  set(change: { readonly model?: string; readonly effort?: string }): Promise<void>;
  /** Has the harness shorten the conversation. `prompt` says what to keep. */
  compact(options?: { readonly prompt?: string }): Promise<void>;
  /** A new agent with this one's spec and a copy of its conversation, but none of its routes. */
  fork(spec: { readonly key: string; readonly instructions?: string }): Promise<Agent>;
  /** Cancels its turn, closes its routes and ends its processes. */
  close(reason?: string): Promise<void>;
}
