import { withSlash } from "../values/paths.ts";
import type { SandboxSpec } from "../values/sandbox.ts";
import type { Checkpoint, PendingRestore } from "./checkpoints.ts";
import type { ShellCommand } from "./commands.ts";

export interface WorktreeRecord {
  readonly key: string;
  /** Relative to the run's `cwd` if it is inside the project, so that the project may move. */
  readonly path: string;
  readonly branch: string;
  /** The commit that the worktree started from. */
  readonly base: string;
  /** The files that `copy` put there, relative to `path`. No checkpoint or commit of awf's has them. */
  readonly copied: readonly string[];
  /** The folder in the worktree that matches the run's `cwd`, relative to `path`. */
  readonly cwd?: string;
  /**
   * `copy` and `setup` as the workflow gave them, so that awf can remake the worktree without a
   * `wf.worktree` call.
   */
  readonly copy?: readonly string[];
  readonly setup?: ShellCommand;
}

/** What a later attempt needs in order to finish making a worktree. */
export interface WorktreeStart {
  /** The worktree's new git branch tracks the branch of the same name on this remote. */
  readonly remote?: string;
  /** The worktree was finished once, and is being made again. */
  readonly again?: true;
  /** The worktree's earlier `path`, if that was different. */
  readonly formerly?: string;
}

export interface WorktreeState extends WorktreeRecord {
  /** The latest checkpoint. */
  readonly checkpoint?: Checkpoint;
  readonly restoring?: PendingRestore;
}

export type UnfinishedWorktree = WorktreeState & WorktreeStart;

/** Where a recorded worktree is, for a run whose folder is now `cwd`. */
export function worktreePath(cwd: string, { path }: Pick<WorktreeRecord, "path">): string {
  return path.startsWith("/") ? path : withSlash(cwd) + path;
}

/** What to record for the absolute `path`: the reverse of `worktreePath`. */
export function recordedPath(cwd: string, path: string): string {
  const inside = withSlash(cwd);
  return path.startsWith(inside) ? path.slice(inside.length) : path;
}

/** A folder that a sandboxed agent may write. Whatever awf runs there runs in that sandbox. */
export interface ConfinedFolder {
  /** Relative or absolute, like a worktree's `path`. */
  readonly folder: string;
  readonly agent: string;
  /** The agent's own folder, written like `folder`. The paths in `sandbox` are relative to it. */
  readonly cwd: string;
  /** Absent when the agent has the run's `--sandbox`, which a later attempt may replace. */
  readonly sandbox?: SandboxSpec;
  /** The variables that the agent's `env` removes or replaces. A command gets none of them. */
  readonly withheld?: readonly string[];
}

export type WorktreeEntry = Readonly<
  /**
   * Written before git makes the worktree. With `afresh`, its earlier checkpoints no longer count.
   */
  | ({ type: "worktree-started"; afresh?: true } & WorktreeRecord & WorktreeStart)
  /** The checkout, the copies and the set-up have all finished. */
  | ({ type: "worktree-made" } & WorktreeRecord)
  /** Saved after the turn or the step that it names, or else between two pieces of work. */
  | ({
      type: "checkpoint-saved";
      worktree: string;
      step?: string;
      agent?: string;
      turn?: string;
      /** On a worktree's first checkpoint: the path of the branch that opened the worktree. */
      openedIn?: string;
    } & Checkpoint)
  | ({ type: "folder-confined" } & ConfinedFolder)
>;
