import { existsSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { git } from "./git.ts";

/**
 * git links a worktree and its repository by absolute paths. After a rename those are dead, and in a
 * copy they lead to the original. This mends them, and gives the worktrees that belong to another
 * folder still. It runs git only if a link is wrong.
 *
 * `git worktree repair` will not do: in a copy, older versions of it rewrite the original's links.
 */
export async function relinkWorktrees(
  repository: string,
  worktrees: readonly string[],
): Promise<string[]> {
  let common: string | undefined;
  const foreign: string[] = [];
  for (const worktree of worktrees) {
    const linked = pathIn(join(worktree, ".git"));
    if (linked === undefined) continue;
    const link = join(realpathSync(worktree), ".git");
    if (ownerOf(linked) === link) continue;
    common ??= await commonFolderOf(repository);
    const own = common && join(common, "worktrees", basename(linked));
    const gitFolder = own !== undefined && existsSync(own) ? own : linked;
    const owner = ownerOf(gitFolder);
    // The copy of a subfolder, or of a worktree, shares its repository with the original.
    if (owner !== undefined && owner !== link && pathIn(owner) === gitFolder)
      foreign.push(worktree);
    else if (gitFolder === own && existsSync(own)) {
      replace(join(own, "gitdir"), `${link}\n`);
      replace(link, `gitdir: ${own}\n`);
    }
  }
  return foreign;
}

/** The `.git` file of the worktree that a repository keeps this folder for. */
function ownerOf(gitFolder: string): string | undefined {
  return pathIn(join(gitFolder, "gitdir"));
}

function pathIn(file: string): string | undefined {
  try {
    return resolve(file, "..", readFileSync(file, "utf8").replace(/^gitdir: |\r?\n$/g, ""));
  } catch {
    return undefined;
  }
}

/** A sandboxed agent may have left a symlink there, and `cp -al` a hard link to the original. */
function replace(file: string, text: string): void {
  const draft = `${file}.${process.pid}`;
  rmSync(draft, { force: true });
  writeFileSync(draft, text, { flag: "wx" });
  renameSync(draft, file);
}

/** Nothing without git or a repository. Opening the worktree reports that. */
function commonFolderOf(cwd: string): Promise<string | undefined> {
  return git(["rev-parse", "--git-common-dir"], { cwd }).then(
    (folder) => realpathSync(resolve(cwd, folder)),
    () => undefined,
  );
}
