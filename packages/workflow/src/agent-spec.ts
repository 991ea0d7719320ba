import type { Duration, OnLimit, SandboxSpec } from "@awf/core";
import type { Agent } from "./agent.ts";
import type { Ask } from "./questions.ts";
import type { AnyTool } from "./tool.ts";

/**
 * How a harness runs. `"headless"` shows no interface. `"tui"` runs the harness's own interface in
 * a tmux pane, where a person can watch and type.
 */
export type Placement = "headless" | "tui";

/**
 * The coding CLI that an agent runs on. Give a harness's name such as `"codex"`, an alias from the
 * configuration's `runtimes`, or an object that also sets the model or the effort.
 *
 * @example
 * ```ts
 * const runtime: Runtime = { harness: "claude", model: "opus", effort: "high" };
 * ```
 */
export type Runtime =
  | "claude"
  | "codex"
  | "pi"
  | "cursor"
  | (string & {})
  | {
      /** A name from the configuration's `runtimes`. */
      readonly alias: string;
      /** Replaces the alias's placement. */
      readonly placement?: Placement;
      /** Replaces the alias's reasoning effort. */
      readonly effort?: string;
    }
  | HarnessRuntime;

/** A harness, with the model and the settings to run it with. */
export interface HarnessRuntime {
  /** `"claude"`, `"codex"`, `"pi"`, `"cursor"`, or the name of an adapter in the configuration. */
  readonly harness: string;
  /** The model, as the harness names it. Default: the harness's own. */
  readonly model?: string;
  /**
   * The reasoning effort, as the harness names it, such as `"high"`. Default: the harness's own.
   */
  readonly effort?: string;
  /** Whether the harness runs headless or in a tmux pane. */
  readonly placement?: Placement;
}

/**
 * What an agent may do without asking. `"workspace"`, the default, lets the agent edit its folder
 * and run commands. An object allows more, and `"full"` turns permission requests off. Paths are
 * relative to `wf.cwd`.
 */
export type Permissions =
  | "workspace"
  | "full"
  | {
      /** More folders that the agent may write. */
      readonly write?: readonly string[];
      /** More folders that the agent may read. */
      readonly read?: readonly string[];
      /** Lets the agent use the network. */
      readonly network?: boolean;
      /** Tools that need no permission, by the harness's names for them, such as `"WebFetch"`. */
      readonly allow?: readonly string[];
    };

/** An MCP server: either a command to start, or a URL to reach over HTTP. */
export type McpServer =
  | {
      /** A program on `PATH`, or a path relative to `wf.cwd`. It starts in the agent's folder. */
      readonly command: string;
      /** The command's arguments. */
      readonly args?: readonly string[];
      /** Environment variables for the server. */
      readonly env?: Readonly<Record<string, string>>;
    }
  | {
      /** The server's HTTP address. */
      readonly url: string;
      /** Headers for each request, such as `Authorization`. */
      readonly headers?: Readonly<Record<string, string>>;
    };

/** How often awf tries a turn again after a temporary failure, such as a rate limit. */
export interface Retry {
  /** The most tries, including the first. Default: 3, or as many as fit if you give `within`. */
  readonly tries?: number;
  /** How long to keep trying, counted from the first failure. Default: `"5m"`. */
  readonly within?: Duration;
}

/** The options of `wf.agents.open`. */
export interface AgentSpec {
  /** The agent's name in the run. Other agents send messages to this name. */
  readonly key: string;
  /**
   * The coding CLI and model to use. Give a list to fall back: the next runtime takes over when one
   * is at a usage limit, not logged in or not installed.
   *
   * @example
   * ```ts
   * await wf.agents.open({ key: "dev", runtime: ["claude", "codex"] });
   * ```
   */
  readonly runtime: Runtime | readonly Runtime[];
  /** Text that the agent gets when its session starts, and again after a compaction. */
  readonly instructions?: string;
  /** The agent's folder, relative to `wf.cwd`. Default: `wf.cwd`. */
  readonly cwd?: string;
  /** Environment variables to add to awf's own. `undefined` removes one. Never recorded. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** What the agent may do without asking. Default: `"workspace"`. */
  readonly permissions?: Permissions;
  /** Has the operating system confine the agent's harness. Use it in place of `permissions`. */
  readonly sandbox?: SandboxSpec;
  /** Skills for this agent alone. */
  readonly skills?: readonly {
    /** A folder that holds a `SKILL.md`, relative to `wf.cwd`. */
    readonly path: string;
  }[];
  /**
   * MCP servers for this agent alone, by name. Their tools need no permission. Never recorded.
   *
   * @example
   * ```ts
   * await wf.agents.open({ key: "qa", runtime: "claude", mcp: { db: { command: "db-mcp" } } });
   * ```
   */
  readonly mcp?: Readonly<Record<string, McpServer>>;
  /**
   * How often to try a turn again after a temporary failure, such as a rate limit or a crash.
   * Default: 3 tries within 5 minutes. `false` never tries again.
   */
  readonly retry?: Retry | false;
  /**
   * What to do at a usage limit. `"wait"` waits until the limit resets, and that time does not
   * count towards the task's `timeout`.
   *
   * Default: `--on-limit`, or else the configuration's `onLimit`. If neither is set, an agent with
   * a list of runtimes waits, unless it has `retry`.
   */
  readonly onLimit?: OnLimit;
  /**
   * Keeps the agent's process running after each turn, so that it answers messages quickly. The run
   * does not park meanwhile.
   */
  readonly keepAlive?:
    | boolean
    | {
        /** How long to stay alive after each turn. Default: one hour. */
        readonly window?: Duration;
        /** Called when `window` has passed with no new turn. */
        readonly onTimeout?: (agent: Agent) => unknown;
      };
  /** Functions of yours that the agent can call, by name. At most 16. Make each with `tool`. */
  readonly tools?: Readonly<Record<string, AnyTool>>;
  /** Who answers the agent's own questions. This is the initial value of `agent.ask`. */
  readonly ask?: Ask;
}
