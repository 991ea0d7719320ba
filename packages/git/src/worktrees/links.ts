import { existsSync, lstatSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { realPath, replaceFile } from "@awf/files/internal";

// A repository keeps a folder for each worktree, called its "own folder" here. The worktree's
// `.git` file points to that folder, and `gitdir` in that folder points back to the file.

/** What `git worktree add` writes to `locked`, with `--lock` and without. */
const MAKING = /^(added with --lock|initializing)$/;
/**
 * A file in a worktree's own folder: the path from the repository to the project whose run made it.
 */
const PROJECT = "awf-project";

/**
 * - `missing`: nothing is there, or an empty folder.
 * - `partial`: its checkout began and did not finish.
 * - `elsewhere`: a worktree of another repository, such as the one that this was copied from.
 * - `broken`: files that are no worktree.
 */
export type Standing = "whole" | "missing" | "partial" | "elsewhere" | "broken";

export function standingOf(common: string, worktree: string): Standing {
  if (!existsSync(dirname(worktree))) return "missing";
  const found = lstatSync(worktree, { throwIfNoEntry: false });
  if (!found || (found.isDirectory() && readdirSync(worktree).length === 0)) return "missing";
  const own = ownFolderOf(worktree);
  if (own === undefined) return "broken";
  if (dirname(own) !== join(common, "worktrees")) return "elsewhere";
  return MAKING.test(lockOf(own) ?? "") ? "partial" : "whole";
}

/** The worktree's own folder. `undefined` unless the two links agree. */
export function ownFolderOf(worktree: string): string | undefined {
  const link = linkOf(worktree);
  const own = pathIn(link);
  return own !== undefined && ownerOf(own) === link ? realPath(own) : undefined;
}

export function ownFoldersIn(common: string): string[] {
  const folder = join(common, "worktrees");
  return existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
}

/**
 * Makes the repository forget one worktree. `git worktree prune` would also drop those on an
 * unmounted disk.
 */
export function forgetWorktree(common: string, worktree: string): void {
  const link = linkOf(worktree);
  for (const own of ownFoldersIn(common))
    if (ownerOf(own) === link) rmSync(own, { recursive: true, force: true });
}

/** The `.git` file of the worktree that a repository keeps this folder for. */
export function ownerOf(own: string): string | undefined {
  return pathIn(join(own, "gitdir"));
}

export function linkOf(worktree: string): string {
  return join(realPath(worktree), ".git");
}

/** Why a worktree is locked, which may be empty. `undefined` if it is not locked. */
export function lockOf(own: string): string | undefined {
  return textOf(join(own, "locked"))?.trim();
}

export function markProject(own: string, project: string): void {
  if (projectOf(own) === project) return;
  replaceFile(join(own, PROJECT), `${relative(resolve(own, "..", ".."), project)}\n`);
}

export function projectOf(own: string): string | undefined {
  const way = textOf(join(own, PROJECT))?.replace(/\n$/, "");
  return way === undefined ? undefined : resolve(own, "..", "..", way);
}

/** The project whose run made the worktree with this top folder, if awf made it. */
export function projectOfWorktree(worktree: string): string | undefined {
  const own = ownFolderOf(worktree);
  return own && projectOf(own);
}

export function pathIn(file: string): string | undefined {
  const named = textOf(file)?.replace(/^gitdir: |\r?\n$/g, "");
  return named ? resolve(file, "..", named) : undefined;
}

/** Reads only a regular file, since a FIFO in its place would block for ever. */
export function textOf(file: string): string | undefined {
  try {
    return lstatSync(file).isFile() ? readFileSync(file, "utf8") : undefined;
  } catch {
    return undefined;
  }
}
