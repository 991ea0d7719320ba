import { linesOf, objectId } from "../checkpoints/plumbing.ts";
import { unlessNone } from "../git.ts";
import type { TreeGit } from "../tree.ts";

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
