import { join } from "node:path";
import { type Checkpoint, pathSegmentOf } from "@awf/core/internal";
import { type Tree, usualFolder } from "@awf/git/internal";
import type { Worktree } from "@awf/workflow";

export interface Checkout extends Pick<Worktree, "path" | "branch"> {
  readonly repository: string;
  readonly base: string;
}

/**
 * Makes the checkout unless it exists. Returns the other folders that a commit in it must write.
 */
export type CheckOut = (checkout: Checkout) => Promise<readonly string[]>;

/** The context of every call about one worktree. */
export interface WorktreeTask {
  readonly key: string;
  /** The run's ref. */
  readonly ref: string;
  /** The run's folder. */
  readonly project: string;
  /** A sandboxed agent may write the user's own checkout. */
  readonly isProjectConfined: boolean;
  /** The folder for new worktrees, in place of the project's `.awf`. */
  readonly root?: string;
  readonly signal: AbortSignal;
  /** Adds a line about this worktree to the run's log. */
  note(message: string): void;
}

export interface WorktreeRequest {
  readonly base?: string;
  readonly branch?: string;
  /** The run's other worktrees, which may not be in git yet. */
  readonly others: readonly RecordedWorktree[];
  /** awf 0.0.0 began the run, and may have made this worktree without recording it. */
  readonly mayBeUnrecorded: boolean;
  /** The tree at a path, as the record describes it. */
  treeAt(path: string): Tree;
}

export interface WorktreePlan {
  /** An absolute path. */
  readonly path: string;
  readonly branch: string;
  readonly base: string;
  /** Relative to `path`. */
  readonly cwd: string;
  readonly remote?: string;
  /** The worktree already exists, and is used as it is. */
  readonly adopted?: true;
  /** The worktree starts from the commit that the user has checked out. */
  readonly startsAtHead?: boolean;
  /** The path of a confined worktree whose work this one starts with. */
  readonly derivesFrom?: string;
}

/** A worktree as the record has it. */
export interface RecordedWorktree {
  readonly tree: Tree;
  readonly branch: string;
  readonly base: string;
  readonly cwd?: string;
  readonly remote?: string;
  readonly checkpoint?: Checkpoint;
  /** The absolute path that the worktree had before it was moved. */
  readonly formerly?: string;
}

export interface WorktreeHost {
  /** The environment for git in a worktree. */
  gitEnv?(): Tree["env"];
  runsSetup(key: string): boolean;
  /** The keys of the worktrees in the folder where awf 0.0.0 kept this run's worktrees. */
  unrecorded(project: string, ref: string): readonly string[];
  /** Chooses the worktree's folder and branch, without creating either. */
  plan(task: WorktreeTask, request: WorktreeRequest): Promise<WorktreePlan>;
  /**
   * The folders outside the worktree that a commit must write. Returns nothing unless the checkout
   * exists and is complete.
   */
  find(task: WorktreeTask, recorded: RecordedWorktree): Promise<readonly string[] | undefined>;
  /** Chooses where to remake a deleted worktree. Returns `start` if its checkpoint is gone too. */
  replan(
    task: WorktreeTask,
    recorded: RecordedWorktree,
  ): Promise<{ path: string; start?: { base: string } }>;
  /**
   * Leaves a complete checkout as it is. `resumed` says that an earlier try may have been killed.
   */
  checkOut(task: WorktreeTask, recorded: RecordedWorktree, resumed: boolean): Promise<void>;
  /** Copies the files that match `patterns`. Returns all the copies that the worktree then has. */
  copy(
    task: WorktreeTask,
    recorded: RecordedWorktree,
    patterns: readonly string[],
  ): Promise<readonly string[]>;
  /** Names a few of the files that the user has not committed, if there are any. */
  uncommitted(task: WorktreeTask, recorded: RecordedWorktree): Promise<string | undefined>;
  /** The path of a confined worktree among `others` whose work is in `commit`, if there is one. */
  sourceOf?(
    task: WorktreeTask,
    commit: string,
    others: readonly RecordedWorktree[],
  ): Promise<string | undefined>;
}

export function usualPlace(task: Pick<WorktreeTask, "project" | "ref" | "key">): string {
  return join(usualFolder(task.project, task.ref), pathSegmentOf(task.key));
}

export function usualBranch({ ref, key }: Pick<WorktreeTask, "ref" | "key">): string {
  return `awf/${ref}/${pathSegmentOf(key)}`;
}

/**
 * Whether `branch` came from `usualBranch`, perhaps with a number added or with dashes for slashes.
 */
export function isNamedByAwf(branch: string): boolean {
  return /^awf[/-]/.test(branch);
}

/** Worktrees that are whatever `checkOut` makes. Nothing is copied, set up or restored. */
export function plainWorktrees(checkOut: CheckOut): WorktreeHost {
  return {
    runsSetup: () => false,
    unrecorded: () => [],
    plan: async (task, { base = "HEAD", branch = usualBranch(task) }) => ({
      path: usualPlace(task),
      ...{ branch, base, cwd: "" },
    }),
    find: ({ project }, { tree, branch, base }) =>
      checkOut({ repository: project, path: tree.path, branch, base }),
    replan: async (_task, { tree }) => ({ path: tree.path }),
    checkOut: async () => undefined,
    copy: async () => [],
    uncommitted: async () => undefined,
  };
}
