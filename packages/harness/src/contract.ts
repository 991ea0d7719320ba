import type { Json, Question, Usage } from "@awf/core";

export type Environment = Readonly<Record<string, string | undefined>>;

/** One coding CLI. An adapter is a value of this type. */
export interface Harness {
  /** What `runtime: { harness }` names. */
  readonly name: string;
  /** The values that `effort` may take; empty when the harness has no such setting. */
  readonly efforts: readonly string[];
  /** Whether a session can go on in a new process. Without it an agent cannot await a reply. */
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
  /** How long it surely waits for a shell command before it lets the model go on; 8 s if unsaid. */
  readonly commandPatienceMs?: number;
  /** Whether its model may choose to stop waiting for a command sooner than that. */
  readonly letsGoEarly?: boolean;
  /** Without it, an agent in this harness cannot be given a sandbox. */
  readonly confinement?: Confinement;
  /** Looks for the CLI on `env.PATH`. Starts no process. */
  detect(env: Environment): Promise<Detection>;
  /**
   * Starts a session, or resumes `options.resume`. The model is sent nothing yet.
   * Rejects with a `HarnessError`.
   */
  open(options: SessionOptions): Promise<Session>;
  /**
   * As `open`, in the CLI's own terminal interface, where a person can watch and type. Either
   * resumes the other's sessions. A dialog that holds up the start makes the first turn `blocked`.
   */
  openInPane?(options: PaneSessionOptions): Promise<PaneSession>;
  /** As `open`, for a new session that starts as a copy of `from`, which is left as it is. */
  fork?(from: SessionRef, options: Omit<SessionOptions, "resume">): Promise<Session>;
}

export type Detection =
  | {
      readonly found: true;
      readonly path: string;
      version(): Promise<string>;
      /** Asks no model. `undefined` when the CLI cannot say. Never throws. */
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
   * its adapter keeps a copy here. No sandboxed agent can write to it.
   */
  readonly archive?: string;
  readonly permissions: Permissions;
  /** For this agent alone. */
  readonly skills: readonly Skill[];
  /**
   * For this agent alone, by name. Their tools need no permission. `env` and `headers` hold secrets,
   * so keep them out of command lines and of the process's output.
   */
  readonly mcp?: Readonly<Record<string, McpServer>>;
  readonly resume?: SessionRef;
  /** The only way an adapter starts a process, so that none outlives its attempt. */
  readonly spawn: Spawn;
  /** Abandons the opening. */
  readonly signal: AbortSignal;
  /** Puts a line in the run's log, for what the operator should know. A repeated line is left out. */
  readonly warn?: (message: string) => void;
  /** Says that a silent CLI has not stalled, as when it waits for a command in the background. */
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
  /** Everything, by the harness's supported means. */
  | { readonly level: "full" }
  /** Its folder, its commands, and these absolute paths. Anything more is a `permission` event. */
  | {
      readonly level: "workspace";
      readonly write: readonly string[];
      readonly network: boolean;
      /** More folders that it may read. They may not exist yet. */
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
  /** Read before and after each turn. */
  readonly ref: SessionRef;
  /**
   * Runs one turn. The stream ends with exactly one `ending` and never throws. Aborting `signal`
   * ends it `interrupted` within seconds, whatever the process does. One turn at a time; after a
   * turn that did not complete, the caller releases the session and resumes it in a new one.
   * `prompt` is text for the model, never a command for the CLI, whatever it starts with or holds.
   */
  turn(prompt: string, signal: AbortSignal, options?: TurnOptions): AsyncIterable<TurnEvent>;
  /**
   * Settles a `question` or `permission` event, at most once, while the stream is being read.
   * False when the model can no longer be told in this turn. Never throws.
   */
  answer?(id: string, answer: Answer): Promise<boolean>;
  /** Puts the operator's words into the turn under way. False when it is too late. Never throws. */
  steer?(text: string): Promise<boolean>;
  /** Has the harness shorten the conversation, between turns. The stream is as a turn's. */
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
   * Whether the agent has handed back its result or is waiting for an answer. Until then, a turn
   * stays open while work that the model started in the background goes on.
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
      /** The MCP server that asks. It asks the same again whenever the model repeats its call. */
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
  /** To a `question`, in its order. `null`: nobody answered that one, and the model is told so. */
  | { readonly kind: "answers"; readonly answers: readonly (string | null)[] }
  /** To a `permission`. */
  | { readonly kind: "allow" }
  /** To either: there is no answer or permission now, and the model reads `message` instead. */
  | { readonly kind: "decline"; readonly message: string };

export type TurnEnding =
  | { readonly kind: "completed" }
  | { readonly kind: "interrupted" }
  /** The harness cannot go on without a person. */
  | { readonly kind: "blocked"; readonly reason: string }
  /** It ran into a time limit of its own. */
  | { readonly kind: "timed-out"; readonly reason: string }
  | ({ readonly kind: "failed" } & Failure);

export interface Failure {
  readonly reason: string;
  /** A rate limit, an overload or a crash. */
  readonly retryable: boolean;
  /** The provider refused for a usage or rate limit, which waiting or another login gets past. */
  readonly limited?: boolean;
  /** When the provider said to try again, in milliseconds since the epoch. */
  readonly retryAt?: number;
  /** The command that the operator should run to log in. */
  readonly login?: string;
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
  /** To be called whenever the CLI is seen to do something. A turn without it counts as stalled. */
  readonly onSignOfLife: () => void;
  /**
   * To be called as a turn's prompt is about to be submitted. Until then the CLI may be at work for
   * a person, so its `wfa` calls are refused.
   */
  readonly onPrompt: () => void;
}

/** It needs no `compact`: for that, and for a fork, awf resumes the session headless. */
export interface PaneSession extends Session {
  /**
   * Whether the CLI still runs in its pane. While it does, the session takes another turn however
   * the last one ended, so a person can still see to what blocked it.
   */
  readonly alive: boolean;
}

/** As `Spawn`, on a terminal. Rejects with a `HarnessError` when no pane can be made. */
export type StartPane = (...command: Parameters<Spawn>) => Promise<Pane>;

/** A command in a tmux pane. None of its members throws or rejects. */
export interface Pane {
  /** The shell command with which a person opens it. */
  readonly attach: string;
  /** `stderr` is the last of its screen. A pane that was closed has the signal `SIGHUP`. */
  readonly exited: Promise<Exit>;
  /** Asks tmux, and so may know of an end before `exited` does. */
  isOpen(): Promise<boolean>;
  /** Pastes `text` in one piece, without its control characters. False when the pane is gone. */
  paste(text: string): Promise<boolean>;
  /** Presses keys, by tmux's names for them, such as `Enter`. False when the pane is gone. */
  press(...keys: readonly string[]): Promise<boolean>;
  /** The text on its screen. */
  screen(): Promise<string>;
  /** The terminal's title, the column of its cursor counted from 0, and whether that is shown. */
  terminal(): Promise<{ readonly title: string; readonly column: number; readonly shown: boolean }>;
  /** Adds lines to the agent's transcript. */
  record(lines: readonly string[]): void;
  /** Ends the command and its descendants, and closes the pane, unless it has been kept. */
  end(): Promise<void>;
}

/** What a CLI needs in order to work inside a sandbox, where `HOME` is a folder of its agent's own. */
export interface Confinement {
  /**
   * The names in a project from which the CLI takes commands to run, such as its hooks. No
   * sandboxed agent may write them, since the CLI may later start there with no sandbox.
   */
  readonly projectSettings: readonly string[];
  /** The folders in its home that hold its sessions. A fork starts with a copy of them. */
  readonly sessions?: readonly string[];
  /** Asked before each start of the CLI. `env` is as outside, with the user's own `HOME`. */
  needs(agent: Pick<SessionOptions, "cwd" | "channel" | "env" | "model">): Promise<Needs>;
}

export interface Needs {
  /** Where its model is: each a host, `host:port` or `*.domain`. */
  readonly domains: readonly string[];
  /**
   * Its login and settings, as text by path within the agent's home; `undefined` removes a file.
   * The agent can read them. Leave out refresh tokens: using one may end the user's own login.
   */
  readonly files: Readonly<Record<string, string | undefined>>;
  /** Changes to its environment; `undefined` removes a variable. */
  readonly env?: Environment;
  /** Absolute paths that it must read, besides its own program. */
  readonly read?: readonly string[];
}
