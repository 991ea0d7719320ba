import { objectId } from "./object-id.ts";
import { linesOf, nameOf } from "./output.ts";
import { plumbingIn } from "./plumbing.ts";
import { checkoutAround, type Tree } from "./tree.ts";

/** The files that differ between two of git's trees, in the checkout that `tree.path` is inside. */
export async function changedPaths(tree: Tree, from: string, to: string): Promise<string[]> {
  // In a subfolder, git would list only that folder's files.
  const top = (await checkoutAround(tree)) ?? tree;
  const query = ["diff-tree", "-r", "--name-only", "--no-renames", objectId(from), objectId(to)];
  return linesOf(await plumbingIn(top)(query)).map(nameOf);
}
