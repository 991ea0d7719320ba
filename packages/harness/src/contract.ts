import type { Json, Question, Usage } from "@awf/core";

export type Environment = Readonly<Record<string, string | undefined>>;

/** One coding CLI. An adapter is a value of this type. */
export interface Harness {
  /** What `runtime: { harness }` names. */
  readonly name: string;
  /** The values that `effort` may take; empty when the harness has no such setting. */
  readonly efforts: readonly string[];
  /** Whether a new process can resume a session. If not, an agent cannot wait for a reply. */
  readonly resumes: boolean;
  /** Whether its turns raise `permission` events. */
  readonly asksPermission?: boolean;
  /** Whether its sessions have `steer`. */
  readonly steers?: boolean;
  /** Whether a resumed session takes another `model` and `effort`, keeping its conversation. */
  readonly switches?: boolean;
  /** Whether it loads `options.skills` itself. If not, awf lists them in the first prompt. */
  readonly loadsSkills?: boolean;
  /** Whether it connects to the servers in `options.mcp`. If not, an agent that names one is refused. */
  readonly loadsMcp?: boolean;
  /**
   * The least time that the CLI waits for a shell command before the model goes on. Default: 8 s.
   */
  readonly commandPatienceMs?: number;
  /** Whether the model may choose to stop waiting for a command before `commandPatienceMs`. */
  readonly letsGoEarly?: boolean;
  /** What the CLI needs inside a sandbox. Without this, its agents cannot be sandboxed. */
  readonly confinement?: Confinement;
  /** Looks for the CLI on `env.PATH`. Starts no process. */
  detect(env: Environment): Promise<Detection>;
  /**
   * Starts a session, or resumes `options.resume`. The model is sent nothing yet.
   * Rejects with a `HarnessError`.
   */
  open(options: SessionOptions): Promise<Session>;
  /**
   * Like `open`, but in the CLI's own terminal interface, where a person can watch and type. Each
   * of the two methods can resume the other's sessions. If a dialog stops the CLI from starting,
   * the first turn ends `blocked`.
   */
  openInPane?(options: PaneSessionOptions): Promise<PaneSession>;
  /** Like `open`, for a new session that starts as a copy of `from`. `from` is not changed. */
  fork?(from: SessionRef, options: Omit<SessionOptions, "resume">): Promise<Session>;
}

export type Detection =
  | {
      readonly found: true;
      readonly path: string;
      version(): Promise<string>;
      /** Makes no request to a model. `undefined` when the CLI cannot tell. Never throws. */
      loggedIn?(): Promise<boolean | undefined>;
      /** Which login pays, when the user has several, as a clause for a person. Never throws. */
      payer?(): Promise<string | undefined>;
      /** The command that logs in. */
      readonly login?: string;
    }
  | { readonly found: false /** The command that installs it. */; readonly install: string };

export interface SessionOptions {
  readonly cwd: string;
  /** The whole environment of the agent, `wfa` on its `PATH` included. */
  readonly env: Environment;
  readonly model?: string;
  readonly effort?: string;
  /** The folder through which `wfa` talks. The agent's commands must be able to write there. */
  readonly channel: string;
  /** An empty folder for the adapter's own files, which lasts as long as the attempt. */
  readonly scratch: string;
  /**
   * A folder that lasts as long as the run, and may not exist yet. If the CLI deletes old sessions,
   * its adapter keeps a copy here. No sandboxed agent can write to this folder.
   */
  readonly archive?: string;
  readonly permissions: Permissions;
  /** Skills for this agent only. */
  readonly skills: readonly Skill[];
  /**
   * MCP servers for this agent only, by name. Their tools need no permission. `env` and `headers`
   * hold secrets, so keep them out of command lines and of the process's output.
   */
  readonly mcp?: Readonly<Record<string, McpServer>>;
  readonly resume?: SessionRef;
  /** The only way an adapter starts a process, so that none outlives its attempt. */
  readonly spawn: Spawn;
  /** Aborts the opening of the session. */
  readonly signal: AbortSignal;
  /** Puts a line in the run's log, for what the operator should know. A repeated line is left out. */
  readonly warn?: (message: string) => void;
  /** Tells awf that a silent CLI has not stalled, as when it waits for a background command. */
  readonly onSignOfLife?: () => void;
}

export type McpServer =
  | {
      readonly command: string;
      readonly args?: readonly string[];
      readonly env?: Readonly<Record<string, string>>;
    }
  | { readonly url: string; readonly headers?: Readonly<Record<string, string>> };

export type Permissions =
  /** Allows everything, through the CLI's own setting for that. */
  | { readonly level: "full" }
  /**
   * Allows commands, and writes to the agent's folder and the absolute paths in `write`. Anything
   * more raises a `permission` event.
   */
  | {
      readonly level: "workspace";
      readonly write: readonly string[];
      readonly network: boolean;
      /** More folders that the agent may read. They may not exist yet. */
      readonly read?: readonly string[];
      /** Tools that need no permission, each named as the `tool` of a `permission` event. */
      readonly allow?: readonly string[];
    };

export interface Skill {
  readonly name: string;
  /** The absolute path of a folder that holds a `SKILL.md`. */
  readonly path: string;
}

/** What the record keeps of a session, to resume it in another process. */
export interface SessionRef {
  readonly id: string;
  readonly cwd: string;
  /** The adapter's own notes, such as the running totals that a turn's usage is counted from. */
  readonly memo?: Json;
}

export interface Session {
  /** awf reads this before and after each turn. */
  readonly ref: SessionRef;
  /**
   * Runs one turn. The stream ends with exactly one `ending` and never throws. Aborting `signal`
   * ends the turn as `interrupted` within seconds, whatever the process does.
   *
   * The caller runs one turn at a time. After a turn that did not complete, the caller releases the
   * session and resumes it in a new process. `prompt` is always text for the model, even if it
   * looks like one of the CLI's commands.
   */
  turn(prompt: string, signal: AbortSignal, options?: TurnOptions): AsyncIterable<TurnEvent>;
  /**
   * Answers a `question` or `permission` event, at most once, while the stream is being read.
   * Returns false if the answer can no longer reach the model in this turn. Never throws.
   */
  answer?(id: string, answer: Answer): Promise<boolean>;
  /** Puts the operator's words into the turn under way. False when it is too late. Never throws. */
  steer?(text: string): Promise<boolean>;
  /** Compacts the conversation, between turns. The stream follows the rules of `turn`. */
  compact?(instructions: string | undefined, signal: AbortSignal): AsyncIterable<TurnEvent>;
  /** Ends the process and all that it started. Never throws; may be called twice. */
  release(): Promise<void>;
}

export interface TurnOptions {
  /** To be sent with the prompt. The prompt names their paths too, for a CLI that takes no images. */
  readonly images?: readonly Image[];
  /** What the model must read again as soon as the CLI compacts the conversation in this turn. */
  readonly afterCompaction?: string;
  /**
   * Whether the agent has handed back its result or is waiting for an answer. While this is false,
   * a turn stays open for work that the model started in the background.
   */
  readonly isSettled?: () => boolean;
}

export interface Image {
  /** Absolute, and readable by the agent. */
  readonly path: string;
  readonly mediaType: "image/png" | "image/jpeg" | "image/gif" | "image/webp";
}

export type TurnEvent =
  /** A whole message, not a fragment of one. */
  | {
      readonly kind: "text" | "reasoning";
      readonly text: string;
      /** The model sent this `text` with a tool that is meant to reach a person who is away. */
      readonly toUser?: boolean;
    }
  /** `text` is a one-line account of the call, such as the shell command. */
  | { readonly kind: "tool"; readonly name: string; readonly text: string }
  /** The agent asks its user. One call of its question tool may hold several questions. */
  | {
      readonly kind: "question";
      readonly id: string;
      readonly questions: readonly Question[];
      /** The MCP server that asks. The server asks again whenever the model repeats its call. */
      readonly server?: string;
    }
  /** `text` says exactly what would be allowed, and is the same whenever that call is repeated. */
  | {
      readonly kind: "permission";
      readonly id: string;
      readonly tool: string;
      readonly text: string;
    }
  | {
      readonly kind: "ending";
      readonly ending: TurnEnding;
      /** Counts this turn alone. */
      readonly usage: Usage;
      /** The CLI has compacted the conversation by itself since the last turn ended. */
      readonly compacted?: boolean;
    };

export type Answer =
  /**
   * Answers a `question` event, in order. `null` tells the model that nobody answered that
   * question.
   */
  | { readonly kind: "answers"; readonly answers: readonly (string | null)[] }
  /** Grants a `permission`. */
  | { readonly kind: "allow" }
  /** Declines a question or a permission for now. The model reads `message` instead. */
  | { readonly kind: "decline"; readonly message: string };

export type TurnEnding =
  | { readonly kind: "completed" }
  | { readonly kind: "interrupted" }
  /** The harness cannot go on without a person. */
  | { readonly kind: "blocked"; readonly reason: string }
  /** The CLI reached a time limit of its own. */
  | { readonly kind: "timed-out"; readonly reason: string }
  | ({ readonly kind: "failed" } & Failure);

export interface Failure {
  readonly reason: string;
  /** Whether another try may succeed, as after a rate limit, an overload or a crash. */
  readonly retryable: boolean;
  /** The provider refused for a usage or rate limit, which waiting or another login gets past. */
  readonly limited?: boolean;
  /** When the provider said to try again, in milliseconds since the epoch. */
  readonly retryAt?: number;
  /** The command that the operator should run to log in. */
  readonly login?: string;
  /** The environment variable that should hold the CLI's key, if the CLI says that it is not set. */
  readonly missingVariable?: string;
  /** The harness no longer has the session that it was asked to resume. */
  readonly sessionLost?: boolean;
}

export type Spawn = (
  command: string,
  args: readonly string[],
  /** Changes to the agent's environment; `undefined` removes a variable. */
  options?: { readonly env?: Environment },
) => HarnessProcess;

export interface HarnessProcess {
  /** Standard output, a line at a time. Ends when the process does; never throws. One reader. */
  readonly lines: AsyncIterable<string>;
  /** Never rejects: a process that could not start has exited too. */
  readonly exited: Promise<Exit>;
  /** Writes to standard input. Never throws. */
  write(text: string): void;
  closeInput(): void;
  /** Ends the process and its descendants, TERM then KILL, and resolves when they are gone. */
  end(): Promise<void>;
}

export interface Exit {
  readonly code: number | null;
  readonly signal: string | null;
  /** The last few kilobytes of standard error. */
  readonly stderr: string;
}

export interface PaneSessionOptions extends SessionOptions {
  readonly startPane: StartPane;
  /** Call this whenever the CLI does something. A turn with no such call counts as stalled. */
  readonly onSignOfLife: () => void;
  /**
   * Call this just before a turn's prompt is submitted. Until then the CLI may be working for a
   * person, so awf refuses its `wfa` calls.
   */
  readonly onPrompt: () => void;
}

/**
 * A session in a pane. It needs no `compact`: awf resumes the session headless to compact or fork.
 */
export interface PaneSession extends Session {
  /**
   * Whether the CLI still runs in its pane. While it does, the session accepts another turn however
   * the last one ended, so a person can still fix what blocked the CLI.
   */
  readonly alive: boolean;
}

/** Like `Spawn`, on a terminal. Rejects with a `HarnessError` when no pane can be made. */
export type StartPane = (...command: Parameters<Spawn>) => Promise<Pane>;

/** A command in a tmux pane. None of its members throws or rejects. */
export interface Pane {
  /** The shell command with which a person attaches to the pane. */
  readonly attach: string;
  /** `stderr` holds the last lines of the screen. A closed pane exits with the signal `SIGHUP`. */
  readonly exited: Promise<Exit>;
  /** Asks tmux, so it may report an exit before `exited` resolves. */
  isOpen(): Promise<boolean>;
  /** Pastes `text` in one piece, without its control characters. False when the pane is gone. */
  paste(text: string): Promise<boolean>;
  /** Presses keys, by tmux's names for them, such as `Enter`. False when the pane is gone. */
  press(...keys: readonly string[]): Promise<boolean>;
  /** The text on its screen. */
  screen(): Promise<string>;
  /**
   * The terminal's title, the cursor's column counted from 0, and whether the cursor is visible.
   */
  terminal(): Promise<{ readonly title: string; readonly column: number; readonly shown: boolean }>;
  /** Adds lines to the agent's transcript. */
  record(lines: readonly string[]): void;
  /** Ends the command and its descendants, and closes the pane, unless it has been kept. */
  end(): Promise<void>;
}

/** What a CLI needs in order to work inside a sandbox, where `HOME` is a folder of its agent's own. */
export interface Confinement {
  /**
   * The files and folders in a project from which the CLI reads commands to run, such as its hooks.
   * No sandboxed agent may write them, because the CLI may later start there with no sandbox.
   */
  readonly projectSettings: readonly string[];
  /** The folders in the CLI's home that hold its sessions. A fork starts with a copy of them. */
  readonly sessions?: readonly string[];
  /**
   * Called before each start of the CLI. `env` is the unsandboxed one, with the user's own `HOME`.
   */
  needs(agent: Pick<SessionOptions, "cwd" | "channel" | "env" | "model">): Promise<Needs>;
}

export interface Needs {
  /** Where the CLI reaches its model. Each item is a host, `host:port` or `*.domain`. */
  readonly domains: readonly string[];
  /**
   * The CLI's login and settings, as text by path within the agent's home. `undefined` removes a
   * file. The agent can read these files. Leave out refresh tokens, because using one may end the
   * user's own login.
   */
  readonly files: Readonly<Record<string, string | undefined>>;
  /** Changes to the CLI's environment. `undefined` removes a variable. */
  readonly env?: Environment;
  /** Absolute paths that the CLI must read, besides its own program. */
  readonly read?: readonly string[];
}
