import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { linesOf } from "./output.ts";
import type { TreeGit } from "./tree.ts";

export interface CheckoutFolders {
  /** Holds the checkout's `HEAD` and index. */
  readonly own: string;
  /** Holds the repository's refs. */
  readonly common: string;
}

/** Rejects if `path` is no longer a checkout, since git would then work on the one around it. */
export async function checkoutFoldersOf(git: TreeGit, path: string): Promise<CheckoutFolders> {
  const query = ["rev-parse", "--show-toplevel", "--absolute-git-dir", "--git-common-dir"];
  const [top = "", own = "", common = ""] = linesOf(await git(query));
  if (realpathSync(top) !== realpathSync(path))
    throw new Error(`${path} is no longer a git checkout`);
  return { own, common: resolve(path, common) };
}
