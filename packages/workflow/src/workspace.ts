import type { Duration, ShellCommand } from "@awf/core";
import type { Agent } from "./agent.ts";
import type { Check } from "./check.ts";

/** The options of `wf.exec`. */
export interface ExecOptions {
  /** The folder to run in, relative to `wf.cwd`. Default: `wf.cwd`. */
  readonly cwd?: string;
  /** Environment variables to add to awf's own. `undefined` removes one. Never recorded. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** The command's standard input. Default: empty. Never recorded. */
  readonly input?: string;
  /**
   * After this long, awf ends the command's processes, and the command has failed. Default: no
   * limit.
   */
  readonly timeout?: Duration;
  /** Rejects with a `CommandFailedError` if the command fails. Default: `false`. */
  readonly reject?: boolean;
  /**
   * Says that the command changes nothing outside a worktree. The command may then run before an
   * agent's assumption is confirmed. Default: `false`.
   */
  readonly undoable?: boolean;
}

/** How a command of `wf.exec` ended. */
export interface ExecResult {
  /** Whether the exit code was 0. */
  readonly ok: boolean;
  /**
   * The exit code. `null` if the command could not start, timed out or was killed: the end of
   * `stderr` then says which.
   */
  readonly exitCode: number | null;
  /** The last 64 KiB of standard output. The whole output is in the run's folder. */
  readonly stdout: string;
  /** The last 64 KiB of standard error. The whole output is in the run's folder. */
  readonly stderr: string;
}

/** How to prepare a new worktree. Set defaults in the configuration's `worktrees`. */
export interface WorktreeSetup {
  /**
   * Untracked files to copy in, such as `.env`: paths or globs, relative to `wf.cwd`. They are
   * never committed.
   */
  readonly copy?: readonly string[];
  /** A command to run once in the new worktree's `cwd`, such as `npm ci`. `[]` runs nothing. */
  readonly setup?: ShellCommand;
}

/** The options of `wf.worktree`. */
export interface WorktreeOptions extends WorktreeSetup {
  /** The commit or branch at which a new branch starts. Default: `HEAD`. */
  readonly base?: string;
  /**
   * The worktree's branch. If the branch exists, here or on a remote, it keeps its commits.
   * Default: `awf/{workflow}/{id}/{key}`.
   */
  readonly branch?: string;
}

/** A separate git checkout. `wf.worktree` makes one. */
export interface Worktree {
  /** The absolute path of the checkout's top folder. */
  readonly path: string;
  /** The branch that is checked out. */
  readonly branch: string;
  /**
   * The folder in the checkout that corresponds to `wf.cwd`. Give this to an agent as its `cwd`. In
   * a package of a monorepo, it is below `path`.
   */
  readonly cwd: string;
}

/** The options of `wf.land`. */
export interface LandOptions {
  /**
   * The local branch to merge into, which is created if it is missing. If this is the worktree's
   * own branch, the landing only commits.
   */
  readonly onto: string;
  /** Must pass on the work merged with the tip of `onto`. Default: any clean merge lands. */
  readonly check?: Check;
  /**
   * The agent that fixes a conflict or a failed check, up to three times. Default: the landing
   * fails at the first problem.
   */
  readonly fixWith?: Agent;
  /** The commit message for uncommitted work. Default: `Finish <key>`. */
  readonly message?: string;
}

/** The result of `wf.land`. */
export type Landing =
  | {
      /** The work is on the target branch. */
      readonly landed: true;
      /** The commit that the target branch then pointed to. */
      readonly commit: string;
    }
  | {
      /** The work did not land, and is still in the worktree. */
      readonly landed: false;
      /** Why the work did not land. */
      readonly reason: string;
    };
