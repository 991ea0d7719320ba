import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { relinkWorktrees } from "@awf/git/internal";

/** The folders that `wf.worktree` made for a run. */
export function worktreesOf(project: string, ref: string): Promise<string[]> {
  return foldersIn(join(project, ".awf", "worktrees", ref));
}

/**
 * Mends git's links in a project that was renamed or copied. It takes every run's worktrees, since
 * making a new one prunes those whose links are dead. Gives `ref`'s that belong to another folder.
 */
export async function relinkProject(project: string, ref: string): Promise<string[]> {
  let folders = [join(project, ".awf", "worktrees")];
  for (const _level of ["workflow", "id", "key"])
    folders = (await Promise.all(folders.map(foldersIn))).flat();
  const foreign = await relinkWorktrees(project, folders);
  return (await worktreesOf(project, ref)).filter((worktree) => foreign.includes(worktree));
}

async function foldersIn(folder: string): Promise<string[]> {
  const found = await readdir(folder, { withFileTypes: true }).catch(() => []);
  return found.filter((item) => item.isDirectory()).map(({ name }) => join(folder, name));
}
