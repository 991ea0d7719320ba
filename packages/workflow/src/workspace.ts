import type { Duration, ShellCommand } from "@awf/core";
import type { Agent } from "./agent.ts";

export interface ExecOptions {
  /** Relative to `wf.cwd`, which is the default. */
  readonly cwd?: string;
  /** On top of awf's own environment; `undefined` removes a variable. Never recorded. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Its standard input, which is otherwise empty. Never recorded. */
  readonly input?: string;
  /** After this long, its processes are ended and it has failed. */
  readonly timeout?: Duration;
  /** Throws a `CommandFailedError` if the command fails. */
  readonly reject?: boolean;
  /** It changes nothing outside a worktree, so it need not wait for an assumption to be confirmed. */
  readonly undoable?: boolean;
}

export interface ExecResult {
  /** Whether it exited with 0. */
  readonly ok: boolean;
  /** `null` if it could not start, timed out or was killed. The end of `stderr` then says which. */
  readonly exitCode: number | null;
  /** The last 64 KiB of each. The whole output is in the run's folder. */
  readonly stdout: string;
  readonly stderr: string;
}

export interface CheckVerdict {
  readonly ok: boolean;
  /** What the agent is shown of a failure. */
  readonly output?: string;
}

/** Runs in awf's own process, even for an agent that has a sandbox. */
export type CheckFunction = (context: {
  readonly cwd: string;
  readonly signal: AbortSignal;
}) => CheckVerdict | PromiseLike<CheckVerdict>;

/** What decides whether work is done. A command passes by exiting with 0. */
export type Check =
  | ShellCommand
  | CheckFunction
  | {
      readonly command: ShellCommand | CheckFunction;
      /** How often it may run, the first time included. 3 by default. */
      readonly tries?: number;
      /** For each try. */
      readonly timeout?: Duration;
    };

/** The defaults in the configuration's `worktrees`, which each `wf.worktree` may replace. */
export interface WorktreeSetup {
  /** Untracked files or globs, such as `.env`, relative to `wf.cwd`. They are never committed. */
  readonly copy?: readonly string[];
  /** Runs once in a new worktree's `cwd`, such as `npm ci`. `[]` runs nothing. */
  readonly setup?: ShellCommand;
}

export interface WorktreeOptions extends WorktreeSetup {
  /** Where a new branch starts; `HEAD` by default. */
  readonly base?: string;
  /** `awf/{workflow}/{id}/{key}` by default. One that exists, here or on a remote, keeps its commits. */
  readonly branch?: string;
}

export interface Worktree {
  readonly path: string;
  readonly branch: string;
  /** The folder in it that matches `wf.cwd`. In a package of a monorepo, this is below `path`. */
  readonly cwd: string;
}

export interface LandOptions {
  /** The branch that gets the work. It is created if it is missing. Onto the worktree's own, it only commits. */
  readonly onto: string;
  /** Must pass on the work together with the tip of `onto`. */
  readonly check?: Check;
  /** Gets a conflict or a failed check to fix, up to three times. */
  readonly fixWith?: Agent;
  /** For the commit of what is still uncommitted. */
  readonly message?: string;
}

export type Landing =
  | { readonly landed: true; readonly commit: string }
  | { readonly landed: false; readonly reason: string };
