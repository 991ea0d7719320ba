import { existsSync, readdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { git } from "../git.ts";
import { fieldsOf } from "../output.ts";
import { gitIn, type Tree, type TreeGit } from "../tree.ts";
import { forgetWorktree, lockOf, ownFolderOf, standingOf } from "./links.ts";
import { openRepository } from "./repository.ts";
import { SUBMODULE_START } from "./submodules.ts";
import { uncommittedFiles } from "./uncommitted.ts";

/** What removing the worktree might lose, if anything. Copies and ignored files do not count. */
export async function unsavedWork(tree: Tree): Promise<string | undefined> {
  const { path, repository, env } = tree;
  if (!existsSync(path)) return undefined;
  try {
    const { common } = await openRepository({ cwd: repository, env });
    const standing = standingOf(common, path);
    if (standing === "missing" || standing === "elsewhere") return undefined;
    // Without this, git would answer for the repository around it.
    if (standing === "broken") return `${path} is no longer a worktree`;
    if (standing === "partial") return await addedToPartial(tree);
    if (lockOf(ownFolderOf(path) ?? "") !== undefined) return `${path} is locked`;

    if ((await uncommittedFiles(tree)).length > 0) return `${path} has uncommitted changes`;
    const run = gitIn(tree);
    // Leave out checkpoints' refs: they hold HEAD too, but are deleted with the run.
    const holders = ["refs/heads", "refs/tags", "refs/remotes"];
    if (!(await run(["for-each-ref", "--count=1", "--contains=HEAD", ...holders])))
      return `${path} has commits that are on no branch`;
    return await unsavedInSubmodules(tree, path, run);
  } catch (error) {
    return `${path} cannot be checked: ${(error as Error).message}`;
  }
}

/** Checks once more that nothing is lost. Its branch stays, and so does another repository's worktree. */
export async function removeWorktree(tree: Tree): Promise<void> {
  const unsaved = await unsavedWork(tree);
  if (unsaved !== undefined) throw new Error(unsaved);
  const { path, repository: cwd, env } = tree;
  // The folder is gone or empty if this fails, and so is the repository that listed it.
  const repository = await openRepository({ cwd, env }).catch(() => undefined);
  if (!repository) return;
  if (standingOf(repository.common, path) !== "elsewhere")
    await rm(path, { recursive: true, force: true, maxRetries: 3 });
  forgetWorktree(repository.common, path);
}

/** A checkout that was cut off lacks files, which is no loss. */
async function addedToPartial(tree: Tree): Promise<string | undefined> {
  if (readdirSync(tree.path).length === 1) return undefined;
  const run = gitIn(tree);
  const committed = new Set(fieldsOf(await run(["ls-tree", "-r", "-z", "--name-only", "HEAD"])));
  const others = fieldsOf(await run(["ls-files", "-z", "--others", "--exclude-standard"]));
  const isAdded = others.some((file) => !committed.has(file));
  return isAdded ? `${tree.path} has uncommitted changes` : undefined;
}

/**
 * A submodule's repository is deleted with the worktree, along with any commit that was made there.
 */
async function unsavedInSubmodules(
  tree: Tree,
  folder: string,
  run: TreeGit,
): Promise<string | undefined> {
  const entries = fieldsOf(await run(["ls-files", "-z", "--stage"]));
  for (const entry of entries.filter((line) => line.startsWith("160000 "))) {
    const cwd = join(folder, entry.slice(entry.indexOf("\t") + 1));
    if (!existsSync(join(cwd, ".git"))) continue;
    if (tree.confined)
      return `${cwd} is a repository that a sandboxed agent could write, so awf does not look inside`;
    const inside: TreeGit = (args, options) => git(args, { ...options, cwd, env: tree.env });
    const own = ["rev-list", "--max-count=1", "--ignore-missing", "HEAD", "--branches"];
    if (await inside([...own, "refs/stash", "--not", "--remotes", SUBMODULE_START, "--"]))
      return `${cwd} has commits that are on no remote`;
    const deeper = await unsavedInSubmodules(tree, cwd, inside);
    if (deeper !== undefined) return deeper;
  }
  return undefined;
}
