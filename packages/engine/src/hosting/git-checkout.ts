import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { AwfError, messageOf } from "@awf/core";
import { ensureWorktree, type WantedWorktree } from "@awf/git/internal";

/** How `wf.worktree` checks out, unless the attempt is given another way. */
export async function checkOutWithGit(wanted: WantedWorktree): Promise<string[]> {
  const { repository, path, branch, base } = wanted;
  try {
    if (!existsSync(path)) {
      const own = join(repository, ".awf");
      await mkdir(own, { recursive: true });
      await writeFile(join(own, ".gitignore"), "*\n");
    }
    return await ensureWorktree(wanted);
  } catch (error) {
    throw new AwfError(
      "worktree-failed",
      `The worktree for ${branch} could not be made: ${messageOf(error)}. It needs git, and a repository at ${repository} that has ${base}.`,
    );
  }
}
