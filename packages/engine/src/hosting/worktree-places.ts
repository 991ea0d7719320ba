import { createHash } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { type Repository, realPath, standingOf } from "@awf/git/internal";
import { usualFolder, type WorktreeTask } from "./worktree-host.ts";

type Placed = Pick<WorktreeTask, "project" | "root" | "ref" | "key">;

/** Projects may share a root, so each has a folder there, as in `{root}/app-1f0c9a2e/{ref}/{key}`. */
export function placeOf({ project, root, ref, key }: Placed): string {
  if (root === undefined || root === usualFolder(project, "")) {
    return join(usualFolder(project, ref), key);
  }
  const real = realPath(project);
  const digest = createHash("sha256").update(real).digest("hex").slice(0, 8);
  const name = basename(real).replace(/[^\w.-]+/g, "-");
  const folder = root.startsWith(`${project}/`) ? root : realPath(root);
  return join(folder, `${name.slice(0, 40)}-${digest}`, ref, key);
}

/** Beside whatever an earlier run with the same id has left. No key has a `+`. */
export function freePlace({ common }: Repository, task: Placed): string {
  const usual = placeOf(task);
  let path = usual;
  for (let count = 2; standingOf(common, path) !== "missing"; count++) path = `${usual}+${count}`;
  return path;
}

/** Keeps a worktree out of the `git status` of any checkout around it. */
export async function hideFromGit(project: string, worktree: string): Promise<void> {
  const around = resolve(worktree, "..", "..", "..");
  const folder = around === usualFolder(project, "") ? join(project, ".awf") : around;
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, ".gitignore"), "*\n");
}
