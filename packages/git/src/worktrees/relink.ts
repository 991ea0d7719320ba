import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { foldersAbove, realPath, replaceFile } from "@awf/files/internal";
import { git } from "../git.ts";
import { linkOf, ownerOf, ownFoldersIn, pathIn, projectOf } from "./links.ts";

/**
 * Repairs the absolute paths by which git links a worktree and its repository. After a rename those
 * paths are dead, and in a copy they lead to the original. Returns the worktrees that still belong
 * to another folder. Runs git only if a link is wrong.
 *
 * `git worktree repair` will not do: in a copy, older versions of it rewrite the original's links.
 */
export async function relinkWorktrees(
  project: string,
  worktrees: readonly string[],
): Promise<string[]> {
  let common: string | undefined;
  const foreign: string[] = [];
  for (const worktree of worktrees) {
    const link = linkOf(worktree);
    const linked = pathIn(link);
    if (linked === undefined) continue;
    const isLinked = ownerOf(linked) === link;
    if (isLinked && !isAnothers(linked, project)) continue;
    common ??= await commonFolderOf(project);
    const own = common && join(common, "worktrees", basename(linked));
    if (isLinked) {
      // With a repository of its own, a copy of the project gets its own worktree too.
      if (own === linked) foreign.push(worktree);
      continue;
    }
    const gitFolder = own !== undefined && existsSync(own) ? own : linked;
    const owner = ownerOf(gitFolder);
    // The copy of a subfolder, or of a worktree, shares its repository with the original.
    if (owner !== undefined && owner !== link && pathIn(owner) === gitFolder)
      foreign.push(worktree);
    else if (gitFolder === own && existsSync(own)) {
      replaceFile(join(own, "gitdir"), `${link}\n`);
      replaceFile(link, `gitdir: ${own}\n`);
    }
  }
  return foreign;
}

/** The worktrees that the project's repository lists as made by its runs. It runs no git. */
export function worktreesMadeFor(project: string): string[] {
  const real = realPath(project);
  const top = [real, ...foldersAbove(real)].find((folder) => existsSync(join(folder, ".git")));
  if (top === undefined) return [];
  return ownFoldersIn(join(top, ".git"))
    .filter((own) => projectOf(own) === real)
    .flatMap((own) => ownerOf(own) ?? [])
    .map((link) => dirname(link));
}

/** Whether a run in another folder, which is still there, made the worktree. */
function isAnothers(own: string, project: string): boolean {
  const maker = projectOf(own);
  return maker !== undefined && existsSync(maker) && realPath(maker) !== realPath(project);
}

/** `undefined` without git or a repository. Opening the worktree reports that later. */
function commonFolderOf(cwd: string): Promise<string | undefined> {
  return git(["rev-parse", "--git-common-dir"], { cwd }).then(
    (folder) => realpathSync(resolve(cwd, folder)),
    () => undefined,
  );
}
