import { unlessNone } from "./git.ts";
import { objectId } from "./object-id.ts";
import { linesOf } from "./output.ts";
import type { TreeGit } from "./tree.ts";

/** A commit counts as its own ancestor. */
export async function isAncestor(git: TreeGit, commit: string, of: string): Promise<boolean> {
  if (commit === of) return true;
  const query = ["merge-base", "--is-ancestor", objectId(commit), objectId(of)];
  return (await unlessNone(git(query))) !== undefined;
}

export function mergeBase(git: TreeGit, one: string, other: string): Promise<string | undefined> {
  return unlessNone(git(["merge-base", objectId(one), objectId(other)]));
}

export async function hasCommit(git: TreeGit, commit: string): Promise<boolean> {
  return (await unlessNone(git(["cat-file", "-e", objectId(commit)]))) !== undefined;
}

export interface Head {
  readonly commit: string;
  readonly tree: string;
  readonly parents: readonly string[];
}

export async function headOf(git: TreeGit): Promise<Head> {
  const [, line = ""] = linesOf(await git(["rev-list", "-1", "--format=%H %T %P", "HEAD", "--"]));
  const [commit = "", tree = "", ...parents] = line.trim().split(" ");
  return { commit, tree, parents };
}

export async function isShallow(git: TreeGit): Promise<boolean> {
  return (await git(["rev-parse", "--is-shallow-repository"])) === "true";
}
