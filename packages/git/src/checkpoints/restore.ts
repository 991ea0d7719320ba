import { rm } from "node:fs/promises";
import { join } from "node:path";
import { checkoutFoldersOf } from "../checkout-folders.ts";
import { objectId } from "../object-id.ts";
import { plumbingIn } from "../plumbing.ts";
import type { Tree, TreeGit } from "../tree.ts";
import type { Note } from "../worktrees/repository.ts";
import { moveObstaclesAside } from "./obstacles.ts";
import { type Caching, withPrivateIndex } from "./private-index.ts";
import type { Checkpoint } from "./save.ts";
import { snapshot } from "./snapshot.ts";

export interface RestoreOptions extends Caching {
  /** The worktree's own branch, which is checked out again. By default, whatever is checked out. */
  readonly branch?: string;
  /**
   * The files as they were saved before the restore. No other file is deleted, so a restore that is
   * repeated after a kill spares what was ignored the first time. Defaults to the current files.
   */
  readonly replacing?: Pick<Checkpoint, "tree">;
  /** Told of unsaved files that were in the way, and where they have been moved. */
  readonly note?: Note;
}

/** What a killed git, or an unfinished rebase or cherry-pick, leaves in a worktree's git folder. */
const LEFTOVERS = [
  "index.lock",
  "HEAD.lock",
  "ORIG_HEAD.lock",
  "rebase-merge",
  "rebase-apply",
  "sequencer",
  "REBASE_HEAD",
];

/**
 * Puts a worktree's files and branch back as they were at `checkpoint`, with nothing staged. Ignored
 * and copied files stay. Nothing else may be at work there. Safe to repeat after a kill.
 */
export async function restoreCheckpoint(
  tree: Tree,
  checkpoint: Checkpoint,
  options: RestoreOptions = {},
): Promise<void> {
  const git = plumbingIn(tree);
  const { own, common } = await checkoutFoldersOf(git, tree.path);
  if (!(await hasCheckpoint(tree, checkpoint)))
    throw new Error(`the repository no longer has the checkpoint ${checkpoint.commit}`);
  const replaced = options.replacing ?? (await snapshot(git, tree, options));
  const trees = { wanted: checkpoint.tree, saved: replaced.tree };
  await moveObstaclesAside(git, tree.path, trees, options.note);

  await withPrivateIndex(tree, options, async (index) => {
    const readTree = [
      "-c",
      "index.sparse=false",
      "read-tree",
      "--no-recurse-submodules",
      "--reset",
    ];
    // The cached index knows which files are already right, and those keep their times.
    await index.load();
    await git([...readTree, objectId(replaced.tree)], { index: index.file });
    await git([...readTree, "-u", checkpoint.tree], { index: index.file });
  });

  for (const name of LEFTOVERS) await rm(join(own, name), { recursive: true, force: true });
  if (options.branch !== undefined) {
    await moveBranch(git, common, options.branch, checkpoint);
    await git(["symbolic-ref", "HEAD", `refs/heads/${options.branch}`]);
  }
  await git(["reset", "--quiet", "--mixed", "--no-recurse-submodules", checkpoint.head, "--"]);
}

async function moveBranch(
  git: TreeGit,
  common: string,
  branch: string,
  { head }: Checkpoint,
): Promise<void> {
  const ref = `refs/heads/${branch}`;
  await git(["check-ref-format", ref]);
  await rm(join(common, `${ref}.lock`), { force: true });
  // An agent may have made the ref an alias of another branch.
  await git(["update-ref", "--no-deref", "-m", "awf: restore", ref, objectId(head)]);
}

/**
 * Treats a commit as a checkpoint with nothing uncommitted. `undefined` if the commit is missing.
 */
export function checkpointOfCommit(tree: Tree, commit: string): Promise<Checkpoint | undefined> {
  return plumbingIn(tree)(["rev-parse", "--verify", `${objectId(commit)}^{tree}`]).then(
    (files) => ({ commit, tree: files, head: commit }),
    () => undefined,
  );
}

/** Whether the repository still has the checkpoint's commit, with every file of it. */
export async function hasCheckpoint(tree: Tree, checkpoint: Checkpoint): Promise<boolean> {
  const ids = [checkpoint.commit, checkpoint.tree, checkpoint.head].map(objectId);
  const query = ["rev-list", "--quiet", "--objects", "--no-walk", "--missing=allow-promisor"];
  return plumbingIn(tree)([...query, ...ids, "--"]).then(
    () => true,
    () => false,
  );
}
