import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { readdir, rmdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { messageOf } from "@awf/core";

/** The folders that `wf.worktree` made for a run. */
export async function worktreesOf(cwd: string, ref: string): Promise<string[]> {
  const folder = join(cwd, ".awf", "worktrees", ref);
  const found = await readdir(folder, { withFileTypes: true }).catch(() => []);
  return found.filter((item) => item.isDirectory()).map(({ name }) => join(folder, name));
}

/** What removing the worktree might lose, if anything. */
export async function unsavedWork(worktree: string): Promise<string | undefined> {
  // Without this, git would answer for the repository around it.
  if (!existsSync(join(worktree, ".git"))) return `${worktree} is no longer a worktree`;
  try {
    if (await git(worktree, "status", "--porcelain", "--untracked-files=normal"))
      return `${worktree} has uncommitted changes`;
    if (!(await git(worktree, "for-each-ref", "--count=1", "--contains=HEAD")))
      return `${worktree} has commits that are on no branch`;
    return undefined;
  } catch (error) {
    return `${worktree} cannot be checked: ${messageOf(error)}`;
  }
}

/** Never forced, so git checks once more that it is clean. Its branch stays. */
export async function removeWorktree(worktree: string): Promise<void> {
  await git(worktree, "worktree", "remove", "--", worktree);
  await rmdir(dirname(worktree)).catch(() => undefined);
}

async function git(cwd: string, ...args: string[]): Promise<string> {
  try {
    return (await promisify(execFile)("git", args, { cwd, maxBuffer: Infinity })).stdout;
  } catch (cause) {
    const said = (cause as { stderr?: string }).stderr?.trim().split("\n")[0];
    throw new Error(said || messageOf(cause), { cause });
  }
}
