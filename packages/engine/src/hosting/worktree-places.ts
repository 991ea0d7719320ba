import { createHash } from "node:crypto";
import { accessSync, constants, existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { pathSegmentOf } from "@awf/core/internal";
import { hideFolder, isFolder, isSymlink, realPath } from "@awf/files/internal";
import { type Repository, standingOf, usualFolder } from "@awf/git/internal";
import { usualPlace, type WorktreeTask } from "./worktree-host.ts";

type Placed = Pick<WorktreeTask, "project" | "root" | "ref" | "key">;

/** Projects may share a root, so each has a folder there, as in `{root}/app-1f0c9a2e/{ref}/{key}`. */
export function placeOf({ project, root, ref, key }: Placed): string {
  if (root === undefined || root === usualFolder(project, "")) {
    return usualPlace({ project, ref, key });
  }
  const real = realPath(project);
  const digest = createHash("sha256").update(real).digest("hex").slice(0, 8);
  const name = basename(real).replace(/[^\w.-]+/g, "-");
  const folder = root.startsWith(`${project}/`) ? root : realPath(root);
  return join(folder, `${name.slice(0, 40)}-${digest}`, ref, pathSegmentOf(key));
}

/**
 * An unused path, beside whatever an earlier run with the same id has left. A suffix such as `++2`
 * cannot clash with a key.
 */
export function freePlace({ common }: Repository, task: Placed): string {
  const usual = placeOf(task);
  checkPlace(usual);
  let path = usual;
  for (let count = 2; standingOf(common, path) !== "missing"; count++) path = `${usual}++${count}`;
  return path;
}

/** Throws unless a worktree can be made at `path`. It writes nothing. */
function checkPlace(path: string): void {
  const problem = problemWith(dirname(path));
  if (problem === undefined) return;
  throw new Error(
    `${problem}, so it cannot hold worktrees. Fix that, or set \`worktrees.root\` in the configuration to a folder that you can write`,
  );
}

/** What is wrong with `folder`, or with the nearest thing above it that exists. */
function problemWith(folder: string): string | undefined {
  if (!existsSync(folder))
    return isSymlink(folder) ? `${folder} is a broken symlink` : problemWith(dirname(folder));
  if (!isFolder(folder)) return `${folder} is not a folder`;
  try {
    accessSync(folder, constants.W_OK | constants.X_OK);
    return undefined;
  } catch {
    return `${folder} is not writable`;
  }
}

/** Keeps a worktree out of the `git status` of any checkout around it. */
export async function hideFromGit(project: string, worktree: string): Promise<void> {
  checkPlace(worktree);
  const around = resolve(worktree, "..", "..", "..");
  hideFolder(around === usualFolder(project, "") ? join(project, ".awf") : around);
}
