import type { Environment, Needs } from "@awf/harness";

/** What an agent is granted. Paths are relative to its folder, and `~` is the user's home. */
export interface Grant {
  readonly read?: readonly string[];
  readonly write?: readonly string[];
  readonly network?: readonly string[];
}

export interface SandboxOptions {
  /** The agent's folder. */
  readonly cwd: string;
  /** The run's folder. Any agent may have written there, so its symlinks are not trusted. */
  readonly project: string;
  /**
   * The top of the worktree that `cwd` is in. The agent may read all of it, because git needs to.
   */
  readonly worktree?: string;
  /** The agent's environment outside the sandbox. */
  readonly env: Environment;
  readonly grant: Grant;
  /** A `grant` that goes beyond this is refused. */
  readonly ceiling?: Grant;
  /** The harness's executable, whose installation becomes readable. */
  readonly program: string;
  /** The agent's `HOME`. It is created, and never removed. */
  readonly home: string;
  /** A path for the sandbox's own files, which the caller removes. */
  readonly folder: string;
  /** The folders of a repository that a commit in the agent's worktree writes. */
  readonly gitFolders: readonly string[];
  /** Never read or written, whatever is granted. They need not exist. */
  readonly hidden: readonly string[];
  /** Never changed or created, whatever is granted. */
  readonly guarded: readonly string[];
  /** Like `guarded`, unless `write` names that exact path. */
  readonly settings: readonly string[];
}

export interface Sandbox {
  /** The real paths that the grant's `write` names. */
  readonly writable: readonly string[];
  /** The top of the checkout that the run's folder is in, if it is in one. */
  readonly checkout?: string;
  /** Prepares one start of the harness. Rejects if the sandbox can no longer be made as asked. */
  prepare(start: Start): Promise<Enclosure>;
}

export interface Start {
  readonly needs: Needs;
  /** Where the command starts, if not in the agent's folder. This grants nothing. */
  readonly cwd?: string;
  /** What awf itself gives the agent, such as its channel. These may be inside `hidden`. */
  readonly read: readonly string[];
  readonly write: readonly string[];
}

export interface Enclosure {
  /** Changes to the agent's environment, its own `HOME` among them. */
  readonly env: Environment;
  /**
   * Wraps a command to run in the sandbox. The wrapper works on pipes or a terminal, and passes on
   * the exit code.
   */
  wrap(command: Command): Command;
}

export interface Command {
  readonly command: string;
  readonly args: readonly string[];
  /** The whole environment. */
  readonly env: Environment;
}
