import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Checkpoint, SavedFiles } from "@awf/core/internal";
import {
  changedPaths,
  checkpointOfCommit,
  hasCheckpoint,
  keepUnder,
  type Note,
  type RunIdentity,
  restoreCheckpoint,
  type SavedCheckpoint,
  saveCheckpoint,
  snapshotAround,
  type Tree,
} from "@awf/git/internal";

/** The worktree that a checkpoint belongs to, with its git branch. */
export interface CheckpointTarget {
  readonly tree: Tree;
  readonly branch: string;
  readonly run: RunIdentity;
  /**
   * The commit of a checkpoint that is about to be restored. Every file that it would overwrite is
   * saved.
   */
  readonly restoring?: string;
}

export interface CheckpointHost {
  /** False where worktrees are not git's, and nothing is saved. */
  readonly saves: boolean;
  /** Returns `previous` if nothing has changed, and nothing if the folder is not a git checkout. */
  save(
    worktree: CheckpointTarget,
    previous: Checkpoint | undefined,
  ): Promise<SavedCheckpoint | undefined>;
  /** Whether the repository still has the whole checkpoint. */
  has(worktree: CheckpointTarget, checkpoint: Checkpoint): Promise<boolean>;
  /** The files of a commit, as a checkpoint. Nothing if the repository lacks it. */
  ofCommit(worktree: CheckpointTarget, commit: string): Promise<Checkpoint | undefined>;
  /** Gives a saved commit one more ref, unless that ref exists. */
  keep(worktree: CheckpointTarget, ref: string, commit: string): Promise<void>;
  restore(
    worktree: CheckpointTarget,
    to: Checkpoint,
    replacing: SavedFiles,
    note: Note,
  ): Promise<void>;
  /**
   * The git tree id of the files in the checkout around `tree.path`, if there is such a checkout.
   */
  treeId(tree: Tree): Promise<string | undefined>;
  /** The files that differ between two ids from `treeId`. */
  changedPaths(tree: Tree, from: string, to: string): Promise<string[]>;
}

export const NO_CHECKPOINTS: CheckpointHost = {
  saves: false,
  save: async () => undefined,
  has: async () => true,
  ofCommit: async () => undefined,
  keep: async () => undefined,
  restore: async () => undefined,
  treeId: async () => undefined,
  changedPaths: async () => [],
};

/** Checkpoints in git. The indexes that make a save quick are kept in the folder `cache`. */
export function gitCheckpoints(env: () => Tree["env"], cache?: string): CheckpointHost {
  const marked = (tree: Tree): Tree => ({ ...tree, env: env() });
  return {
    saves: true,
    async save({ tree, branch, run, restoring }, previous) {
      // A custom `checkOut` may have made a plain folder.
      if (!previous && !existsSync(join(tree.path, ".git"))) return undefined;
      return saveCheckpoint(marked(tree), { run, branch, restoring, previous, cache });
    },
    has: ({ tree }, checkpoint) => hasCheckpoint(marked(tree), checkpoint),
    ofCommit: ({ tree }, commit) => checkpointOfCommit(marked(tree), commit),
    keep: ({ tree }, ref, commit) => keepUnder(marked(tree), ref, commit),
    restore: ({ tree, branch }, to, replacing, note) =>
      restoreCheckpoint(marked(tree), to, { branch, replacing, cache, note }),
    treeId: async (tree) => (await snapshotAround(marked(tree), { cache }))?.tree,
    changedPaths: (tree, from, to) => changedPaths(marked(tree), from, to),
  };
}
