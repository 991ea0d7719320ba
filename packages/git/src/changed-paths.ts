import { linesOf, nameOf, objectId, plumbingIn } from "./checkpoints/plumbing.ts";
import type { Tree } from "./tree.ts";

/** The files that differ between two of git's trees, from the top of the checkout. */
export async function changedPaths(tree: Tree, from: string, to: string): Promise<string[]> {
  const run = plumbingIn(tree);
  const top = await run(["rev-parse", "--show-toplevel"]);
  const query = ["diff-tree", "-r", "--name-only", "--no-renames", objectId(from), objectId(to)];
  // In a subfolder, git would list only that folder's files.
  return linesOf(await plumbingIn({ ...tree, path: top })(query)).map(nameOf);
}
