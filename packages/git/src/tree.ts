import { statSync } from "node:fs";
import { join } from "node:path";
import { checkConfined, confinedGit, withPathOutside } from "./confined/confined-git.ts";
import { type GitOptions, git } from "./git.ts";

/** A checkout in which awf runs git. */
export interface Tree {
  /** Its top folder. */
  readonly path: string;
  /** A folder in the user's own checkout of the same repository. */
  readonly repository: string;
  /** Files that no checkpoint or commit may take, relative to `path`. */
  readonly copied: readonly string[];
  /** A sandboxed agent has written the checkout, so git must run nothing from it. */
  readonly confined: boolean;
  /** The whole environment for git. By default, this process's. */
  readonly env?: GitOptions["env"];
}

export type TreeGit = (
  args: readonly string[],
  options?: Omit<GitOptions, "cwd" | "env">,
) => Promise<string>;

/** The only way in which awf runs git inside a worktree. */
export function gitIn({ path, repository, confined, env }: Tree): TreeGit {
  if (confined)
    return (args, options) => confinedGit(args, repository, { ...options, cwd: path, env });
  return (args, options) => git(args, { ...options, cwd: path, env });
}

/** Like `gitIn`, for a few commands in quick succession: a confined tree is checked only once. */
export async function gitSeriesIn({ path, repository, confined, env }: Tree): Promise<TreeGit> {
  const run = confined ? await checkConfined(repository, { cwd: path, env }) : git;
  return (args, options) => run(args, { ...options, cwd: path, env });
}

/** The checkout that `tree.path` is anywhere inside, if there is one. */
export async function checkoutAround(tree: Tree): Promise<Tree | undefined> {
  const { path: cwd, confined, env = process.env } = tree;
  // This runs nothing from the checkout, and `gitIn` checks the answer before it runs anything more.
  const options = { cwd, env: confined ? withPathOutside(cwd, env) : env };
  const path = await git(["rev-parse", "--show-toplevel"], options).catch(() => undefined);
  if (path === undefined) return undefined;
  // An agent's own folder may be another repository. A sandbox guards the `.git` there.
  const isOwnRepository =
    path === cwd && statSync(join(cwd, ".git"), { throwIfNoEntry: false })?.isDirectory();
  return { ...tree, path, repository: isOwnRepository ? path : tree.repository };
}
