import { existsSync } from "node:fs";
import { join } from "node:path";

/** Holds a folder for each of the run's worktrees, unless a root is given. */
export function usualFolder(project: string, ref: string): string {
  return join(project, ".awf", "worktrees", ref);
}

/** A free name beside a worktree, for files that were in the way. No worktree's key has a `+`. */
export function placeAside(worktree: string): string {
  let aside = `${worktree}+old`;
  for (let count = 2; existsSync(aside); count++) aside = `${worktree}+old${count}`;
  return aside;
}
