import { objectId } from "./checkpoints/plumbing.ts";
import { unlessNone } from "./git.ts";
import type { TreeGit } from "./tree.ts";

/** A commit counts as its own ancestor. */
export async function isAncestor(git: TreeGit, commit: string, of: string): Promise<boolean> {
  if (commit === of) return true;
  const query = ["merge-base", "--is-ancestor", objectId(commit), objectId(of)];
  return (await unlessNone(git(query))) !== undefined;
}
