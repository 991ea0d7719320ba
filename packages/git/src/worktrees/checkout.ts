import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { restoreCheckpoint } from "../checkpoints/restore.ts";
import type { Checkpoint } from "../checkpoints/save.ts";
import { writableFolders } from "../confined/git-folders.ts";
import { isErrorExit, unlessNone } from "../git.ts";
import { isAncestor } from "../history.ts";
import { objectId } from "../object-id.ts";
import { gitIn, type Tree } from "../tree.ts";
import { checkBranchIsFree, freshBranch, localBranches } from "./branches.ts";
import { removeStaleLock, retryOnContention } from "./contention.ts";
import { placeAside } from "./folders.ts";
import { forgetWorktree, lockOf, markProject, ownFolderOf, standingOf } from "./links.ts";
import type { Note, Repository } from "./repository.ts";
import { fillSubmodules } from "./submodules.ts";

export interface WantedCheckout {
  readonly tree: Tree;
  readonly branch: string;
  /** The commit where the branch starts, if it does not exist. */
  readonly base: string;
  /** The branch tracks the branch of the same name on this remote. */
  readonly remote?: string;
  /** The files and the branch are put back to this. */
  readonly checkpoint?: Checkpoint;
  /** Where the worktree was before, if that is another folder. */
  readonly formerly?: string;
  /** An earlier try may have been killed, so the locks that it took are stale. */
  readonly resumed: boolean;
}

/**
 * Checks out a worktree, or finishes one whose checkout was cut off. git's lock on the worktree is
 * removed last, so an unlocked worktree is complete, and is left as it is.
 */
export async function checkOut(
  repository: Repository,
  wanted: WantedCheckout,
  note: Note,
): Promise<void> {
  const { tree, branch, base, checkpoint, formerly = tree.path } = wanted;
  const { common } = repository;
  const standing = standingOf(common, tree.path);
  if (standing === "whole") return;
  if (standing === "elsewhere") throw new Error(`${tree.path} is another repository's worktree`);
  const { isListed } = await checkBranchIsFree(repository, branch, [tree.path, formerly]);
  const head = await placeBranch(repository, wanted, note);

  if (!(await isOnBranch(repository, wanted))) {
    clearPlace(repository, tree.path, note);
    forgetWorktree(common, formerly);
    await add(repository, wanted, isListed, note);
  } else await fill(repository, wanted, note);

  if (checkpoint && head === checkpoint.head) {
    const replacing = { tree: await repository.git(["rev-parse", `${head}^{tree}`]) };
    await restoreCheckpoint(tree, checkpoint, { branch, replacing, note });
  }
  // A sandboxed agent must not choose what is cloned.
  const modules = tree.confined ? base : head === checkpoint?.head ? checkpoint.commit : head;
  await fillSubmodules(repository, tree.path, modules, note);
  rmSync(join(ownFolder(tree.path), "locked"), { force: true });
}

/**
 * The folders outside a worktree that a commit in it writes. `undefined` unless the worktree is
 * complete.
 */
export function foldersOfCommit({ common, cwd }: Repository, path: string): string[] | undefined {
  if (standingOf(common, path) !== "whole") return undefined;
  const own = ownFolder(path);
  // The project may have moved within its repository.
  markProject(own, cwd);
  return writableFolders({ own, common });
}

/**
 * Adopts a worktree that the record does not know, and changes none of its files. Returns its
 * branch, and the commit where that forked from the user's. Without `onAnyBranch`, returns
 * `undefined` unless the worktree is on `expected`.
 */
export async function adopt(
  repository: Repository,
  tree: Tree,
  expected: string,
  onAnyBranch: boolean,
): Promise<{ readonly branch: string; readonly base: string } | undefined> {
  const run = gitIn(tree);
  const current = await run(["branch", "--show-current"]);
  if (current !== expected && !onAnyBranch) return undefined;
  const own = ownFolder(tree.path);
  if (lockOf(own) === "initializing") {
    // git was killed in the checkout, and somebody may have worked in what it left.
    if (!existsSync(join(own, "index"))) {
      rmSync(join(own, "index.lock"), { force: true });
      await run(["read-tree", "HEAD"]);
      await run(["checkout-index", "--all", "--quiet", "--index"]).catch((error) => {
        if (!isErrorExit(error) || error.stderr !== "") throw error;
      });
    }
    rmSync(join(own, "locked"));
  }
  const branches = await localBranches(repository);
  const branch = branches.has(expected) || current === "" ? expected : current;
  const tip = branches.get(branch) ?? (await run(["rev-parse", "HEAD"]));
  const fork = await repository.git(["merge-base", "HEAD", tip]).catch(() => tip);
  return { branch, base: fork };
}

/**
 * Creates or moves the branch, and returns its commit. No existing commit is left without a branch.
 */
async function placeBranch(
  repository: Repository,
  { tree, branch, base, remote, checkpoint, resumed }: WantedCheckout,
  note: Note,
): Promise<string> {
  const { common, git } = repository;
  const move = (name: string, to: string, from = "") =>
    retryOnContention(repository, () =>
      git([...hooks(tree), "update-ref", "--no-deref", `refs/heads/${name}`, objectId(to), from]),
    );
  if (resumed) await removeStaleLock(join(common, "refs", "heads", `${branch}.lock`));
  const tip = (await localBranches(repository)).get(branch);
  const head = checkpoint?.head ?? tip ?? base;

  if (checkpoint && tip !== undefined && tip !== head) {
    const wasClean = (await git(["rev-parse", `${objectId(head)}^{tree}`])) === checkpoint.tree;
    if (wasClean && !tree.confined && (await isAncestor(git, head, tip))) return tip;
    if (!(await isAncestor(git, tip, head))) {
      const kept = await freshBranch(repository, `${branch}-later`, tip);
      await move(kept.branch, tip);
      note(`its branch had commits that the checkpoint lacks, which are now on ${kept.branch}`);
    }
  }
  if (tip !== head) await move(branch, head, tip);
  if (remote !== undefined) {
    if (resumed) await removeStaleLock(join(common, "config.lock"));
    for (const [name, value] of Object.entries({ remote, merge: `refs/heads/${branch}` }))
      await retryOnContention(repository, () =>
        git(["config", "--", `branch.${branch}.${name}`, value]),
      );
  }
  return head;
}

/** Whether an earlier `git worktree add` got as far as writing the files. */
async function isOnBranch({ common, git }: Repository, wanted: WantedCheckout): Promise<boolean> {
  const { tree, branch } = wanted;
  if (standingOf(common, tree.path) !== "partial") return false;
  const query = [`--git-dir=${ownFolder(tree.path)}`, "symbolic-ref", "--quiet", "HEAD"];
  const head = await unlessNone(git(query)).catch((error) => {
    if (!isErrorExit(error)) throw error;
  });
  return head === `refs/heads/${branch}`;
}

/** Whatever is in the way may be someone's work, so it is moved rather than deleted. */
function clearPlace({ common }: Repository, path: string, note: Note): void {
  const names = existsSync(path) ? readdirSync(path, { withFileTypes: true }) : [];
  const [first] = names;
  if (names.length === 1 && first?.name === ".git" && first.isFile()) rmSync(join(path, ".git"));
  else if (first) {
    const aside = placeAside(path);
    renameSync(path, aside);
    note(`the files that were in its place are now in ${aside}`);
  }
  forgetWorktree(common, path);
  mkdirSync(join(path, ".."), { recursive: true });
}

async function add(
  repository: Repository,
  wanted: WantedCheckout,
  force: boolean,
  note: Note,
): Promise<void> {
  const { tree, branch } = wanted;
  const flags = [...(force ? ["--force"] : []), ...(tree.confined ? ["--no-checkout"] : [])];
  const command = [...hooks(tree), "worktree", "add", "--quiet", "--lock", ...flags];
  await retryOnContention(repository, async () => {
    try {
      await repository.git([...command, "--", tree.path, branch]);
    } catch (error) {
      // git removes a worktree whose files it could not write, and keeps one whose hook fails.
      const own = ownFolderOf(tree.path);
      if (!isErrorExit(error) || own === undefined || !existsSync(join(own, "index"))) throw error;
      note(hookFailure(error));
    }
  });
  if (tree.confined) await fill(repository, wanted, note);
}

/** Writes every tracked file, and leaves any other. */
async function fill({ signal }: Repository, { tree }: WantedCheckout, note: Note): Promise<void> {
  const own = ownFolder(tree.path);
  for (const name of readdirSync(own)) if (name.endsWith(".lock")) rmSync(join(own, name));
  const run = gitIn(tree);
  await run(["reset", "--quiet", "--hard", "--no-recurse-submodules"], { signal });
  if (tree.confined) return;
  // With nothing to switch to, this only runs the post-checkout hook.
  await run(["checkout", "--quiet", "--no-recurse-submodules"], { signal }).catch((error) => {
    if (!isErrorExit(error)) throw error;
    note(hookFailure(error));
  });
}

function hookFailure({ stderr, exitCode }: { stderr: string; exitCode?: number }): string {
  const said = stderr.trim().split("\n").at(-1) || `exit code ${exitCode}`;
  return `git's post-checkout hook failed, which does not stop a checkout: ${said}`;
}

function hooks({ confined }: Tree): string[] {
  return confined ? ["-c", "core.hooksPath=/dev/null"] : [];
}

function ownFolder(worktree: string): string {
  const own = ownFolderOf(worktree);
  if (own === undefined) throw new Error(`${worktree} is no longer a worktree`);
  return own;
}
