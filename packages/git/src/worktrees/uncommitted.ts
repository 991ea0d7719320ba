import { firstFew } from "@awf/core/internal";
import { fieldsOf } from "../output.ts";
import { gitIn, type Tree } from "../tree.ts";

/** What the checkout has changed or added since its last commit, less its copies. */
export async function uncommittedFiles(tree: Tree): Promise<string[]> {
  const listed = await gitIn(tree)([
    // Without this, `git status` rewrites the index, which fails on a full disk.
    "--no-optional-locks",
    ...["status", "--porcelain", "-z", "--no-renames"],
    ...["--untracked-files=all", "--ignore-submodules=none"],
  ]);
  const copied = new Set(tree.copied);
  return fieldsOf(listed)
    .map((line) => line.slice(3))
    .filter((file) => !copied.has(file));
}

/** A few of those files, for a message. Nothing if there is none, or if git cannot tell. */
export async function describeUncommitted(tree: Tree): Promise<string | undefined> {
  const files = await uncommittedFiles(tree).catch(() => []);
  return files.length > 0 ? firstFew(files) : undefined;
}
