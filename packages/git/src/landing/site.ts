import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { type CheckoutFolders, checkoutFoldersOf } from "../checkout-folders.ts";
import type { Caching } from "../checkpoints/private-index.ts";
import { type Snapshot, snapshot } from "../checkpoints/snapshot.ts";
import { plumbing, plumbingIn } from "../plumbing.ts";
import { gitSeriesIn, type Tree, type TreeGit } from "../tree.ts";

/** A checkout, with what every part of a landing needs of it. */
export interface Site extends CheckoutFolders {
  readonly tree: Tree;
  /** Runs no hook. */
  readonly git: TreeGit;
}

export async function siteOf(tree: Tree): Promise<Site> {
  const git = plumbingIn(tree);
  return { ...(await checkoutFoldersOf(git, tree.path)), tree, git };
}

/** The files as they are on disk, less the ignored and copied ones. */
export async function filesOf({ tree }: Site, caching: Caching): Promise<Snapshot> {
  return snapshot(plumbing(await gitSeriesIn(tree)), tree, caching);
}

/**
 * A file about `subject` that all landings in a repository share. No sandboxed agent can write it.
 */
export function sharedFile({ common }: Site, subject: string, ending: string): string {
  const folder = join(common, "awf-landings");
  mkdirSync(folder, { recursive: true });
  const name = createHash("sha256").update(subject).digest("hex").slice(0, 16);
  return join(folder, `${name}.${ending}`);
}
