import { linesOf, nameOf, objectId, plumbing } from "./checkpoints/plumbing.ts";
import { topOf } from "./checkpoints/snapshot.ts";
import { gitIn, type Tree } from "./tree.ts";

/** The files that differ between two of git's trees, in the checkout that `tree.path` is inside. */
export async function changedPaths(tree: Tree, from: string, to: string): Promise<string[]> {
  // In a subfolder, git would list only that folder's files.
  const path = (await topOf(tree)) ?? tree.path;
  const query = ["diff-tree", "-r", "--name-only", "--no-renames", objectId(from), objectId(to)];
  return linesOf(await plumbing(gitIn({ ...tree, path }))(query)).map(nameOf);
}
