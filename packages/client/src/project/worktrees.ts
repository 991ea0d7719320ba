import { existsSync } from "node:fs";
import { readdir, rm, rmdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { RunState } from "@awf/core";
import { confinementOf, worktreePath } from "@awf/core/internal";
import { tryToHideFolder } from "@awf/files/internal";
import { relinkWorktrees, type Tree, usualFolder, worktreesMadeFor } from "@awf/git/internal";

/** A run's worktrees: those in its record, finished or not, and those that awf 0.0.0 made. */
export async function worktreesOf(project: string, state: RunState): Promise<Tree[]> {
  const copies = new Map<string, readonly string[]>();
  if (state.beganInFormat1)
    for (const path of await foldersIn(usualFolder(project, state.ref))) copies.set(path, []);
  for (const worktree of [...state.worktrees.values(), ...state.unfinishedWorktrees.values()])
    copies.set(worktreePath(project, worktree), worktree.copied);
  return [...copies].map(([path, copied]) => {
    const confined = confinementOf(state, path, project) !== undefined;
    return { path, repository: project, copied, confined };
  });
}

/**
 * Repairs git's worktree links in a project that was renamed or copied. It covers every run, since
 * `git gc` drops a worktree whose link is dead. Returns the worktrees of `ref` that belong to
 * another folder.
 */
export async function relinkProject(project: string, ref: string): Promise<string[]> {
  let folders = [usualFolder(project, "")];
  for (const _level of ["workflow", "id", "key"])
    folders = (await Promise.all(folders.map(foldersIn))).flat();
  const all = new Set([...folders, ...worktreesMadeFor(project)]);
  const foreign = await relinkWorktrees(project, [...all]);
  return (await foldersIn(usualFolder(project, ref))).filter((path) => foreign.includes(path));
}

/**
 * Removes the run's, the workflow's and the project's folder above a worktree that is gone, as far as
 * they are empty. The `.gitignore` that hides the project's folder does not count.
 */
export async function removeEmptyFolders(worktree: string, ref: string): Promise<void> {
  const isRemoved = (folder: string): Promise<boolean> =>
    rmdir(folder).then(
      () => true,
      () => false,
    );
  const run = dirname(worktree);
  if (!(await isRemoved(run)) || !run.endsWith(`/${ref}`)) return;
  const project = dirname(dirname(run));
  if (!(await isRemoved(dirname(run))) || (await isRemoved(project))) return;
  if ((await readdir(project).catch(() => [])).join() !== ".gitignore") return;
  await rm(join(project, ".gitignore"), { force: true });
  // Another run may have just made a worktree there.
  if (!(await isRemoved(project))) tryToHideFolder(project);
}

async function foldersIn(folder: string): Promise<string[]> {
  // Every attempt starts by asking, and a failed `readdir` is far slower than this.
  if (!existsSync(folder)) return [];
  const found = await readdir(folder, { withFileTypes: true }).catch(() => []);
  return found.filter((item) => item.isDirectory()).map(({ name }) => join(folder, name));
}
