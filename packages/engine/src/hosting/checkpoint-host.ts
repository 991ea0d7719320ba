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

/** A worktree, with its own branch. */
export interface Saving {
  readonly tree: Tree;
  readonly branch: string;
  readonly run: RunIdentity;
  /** The commit of a checkpoint that is about to be restored: all that it overwrites is saved. */
  readonly restoring?: string;
}

export interface CheckpointHost {
  /** False where worktrees are not git's, and nothing is saved. */
  readonly saves: boolean;
  /** Gives `previous` again if nothing has changed, and nothing if the folder is not git's. */
  save(worktree: Saving, previous: Checkpoint | undefined): Promise<SavedCheckpoint | undefined>;
  /** Whether the repository still has all of it. */
  has(worktree: Saving, checkpoint: Checkpoint): Promise<boolean>;
  /** The files of a commit, as a checkpoint. Nothing if the repository lacks it. */
  ofCommit(worktree: Saving, commit: string): Promise<Checkpoint | undefined>;
  /** Gives a saved commit one more ref, unless that ref exists. */
  keep(worktree: Saving, ref: string, commit: string): Promise<void>;
  restore(worktree: Saving, to: Checkpoint, replacing: SavedFiles, note: Note): Promise<void>;
  /** git's id for the files of the checkout around `tree.path`. Nothing if there is none. */
  treeId(tree: Tree): Promise<string | undefined>;
  /** The files that differ between two such ids. */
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

/** The run's `folder`, which every sandbox hides, keeps the indexes that make a save quick. */
export function gitCheckpoints(env: () => Tree["env"], folder?: string): CheckpointHost {
  const cache = folder && join(folder, "checkpoints");
  const marked = (tree: Tree): Tree => ({ ...tree, env: env() });
  return {
    saves: true,
    async save({ tree, branch, run, restoring }, previous) {
      // A `checkOut` of the caller's own may have made a plain folder.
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
