import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { git } from "./git.ts";

/** Without this, looking at a worktree rewrites its index, which fails on a full disk. */
const NO_REFRESH = "--no-optional-locks";

export interface WantedWorktree {
  readonly repository: string;
  readonly path: string;
  readonly branch: string;
  /** Where the branch starts, if it is new. */
  readonly base: string;
}

/** Makes the worktree unless it is there. Gives the folders outside it that a commit writes to. */
export async function ensureWorktree(wanted: WantedWorktree): Promise<string[]> {
  const { repository, path, branch, base } = wanted;
  const run = (...args: string[]) => git(args, { cwd: repository });
  const common = resolve(repository, await run("rev-parse", "--git-common-dir"));
  if (!isWorktree(path)) {
    // A worktree whose folder was deleted would still hold its branch.
    await run("worktree", "prune");
    if (await run("for-each-ref", `refs/heads/${branch}`))
      await run("worktree", "add", "--", path, branch);
    else await run("worktree", "add", "--no-track", "-b", branch, "--", path, base);
  }
  const own = await git(["rev-parse", "--absolute-git-dir"], { cwd: path });
  // Not the hooks or the config, which would run an agent's commands as the user.
  return [own, ...["objects", "refs", "logs"].map((name) => join(common, name))];
}

export function headOf(worktree: string): Promise<string> {
  return git(["rev-parse", "HEAD"], { cwd: worktree });
}

/** What removing the worktree might lose, if anything. */
export async function unsavedWork(worktree: string): Promise<string | undefined> {
  // Without this, git would answer for the repository around it.
  if (!isWorktree(worktree)) return `${worktree} is no longer a worktree`;
  const run = (...args: string[]) => git(args, { cwd: worktree });
  try {
    if (await run(NO_REFRESH, "status", "--porcelain", "--untracked-files=normal"))
      return `${worktree} has uncommitted changes`;
    if (!(await run("for-each-ref", "--count=1", "--contains=HEAD")))
      return `${worktree} has commits that are on no branch`;
    return undefined;
  } catch (error) {
    return `${worktree} cannot be checked: ${(error as Error).message}`;
  }
}

/** Never forced, so git checks once more that it is clean. Its branch stays. */
export async function removeWorktree(worktree: string): Promise<void> {
  await git([NO_REFRESH, "worktree", "remove", "--", worktree], { cwd: worktree });
}

function isWorktree(path: string): boolean {
  return existsSync(join(path, ".git"));
}
