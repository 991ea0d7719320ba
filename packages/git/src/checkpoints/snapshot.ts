import { lstatSync } from "node:fs";
import { join } from "node:path";
import { checkoutFoldersOf } from "../checkout-folders.ts";
import { isErrorExit } from "../git.ts";
import { linesOf } from "../output.ts";
import { plumbing, TIMEOUT_MS } from "../plumbing.ts";
import { checkoutAround, gitSeriesIn, type Tree, type TreeGit } from "../tree.ts";
import { type Changes, compare, listIndexed, listWanted } from "./compare.ts";
import {
  type CachedIndex,
  type Caching,
  copyIndex,
  type PrivateIndex,
  withPrivateIndex,
} from "./private-index.ts";

export interface Snapshot {
  /** git's id for the files. */
  readonly tree: string;
  /** Files that could not be read. `tree` has an earlier version of each, or none. */
  readonly unreadable: readonly string[];
}

export interface SnapshotOptions extends Caching {
  /** A commit that is about to be restored. The ignored files that it would overwrite are taken too. */
  readonly restoring?: string;
  /** A tree in the repository that the files may still match. */
  readonly likely?: string;
}

/** A private index holds every file, even where the checkout is sparse. */
const WHOLE = ["-c", "core.sparseCheckout=false", "-c", "index.sparse=false"];
const SUBMODULE = "160000";
/** git cannot tell apart the times of two writes of an index that are this close. */
const SAME_TIME_MS = 1000;

/**
 * Stores a checkout's files as a git tree: the tracked ones, and the untracked ones that are neither
 * ignored nor copied. A submodule counts as its commit, and any other repository inside is left out.
 *
 * It is not `git add --all`, which runs git inside each submodule, and fails as a whole on one
 * unreadable file or one repository with no commit.
 */
export async function snapshot(
  git: TreeGit,
  tree: Tree,
  options: SnapshotOptions,
): Promise<Snapshot> {
  const listing = Promise.all([
    listWanted(git, tree, options.restoring),
    isLinked(tree) || checkoutFoldersOf(git, tree.path),
  ]);
  // Awaited later, so that git lists the files while it compares them with the index.
  listing.catch(() => undefined);

  const take = (
    fill: (index: PrivateIndex) => Promise<CachedIndex | undefined>,
  ): Promise<Snapshot> =>
    withPrivateIndex(tree, options, async (index) => {
      const cached = await fill(index);
      const indexed: TreeGit = (args, given) =>
        git([...WHOLE, ...args], { ...given, index: index.file, timeoutMs: TIMEOUT_MS });
      const [[wanted], held] = await Promise.all([listing, listIndexed(indexed)]);
      const changes = compare(tree, wanted, held);
      const { unreadable } = changes;
      if (cached && isCurrent(cached, changes, options)) return { tree: cached.tree, unreadable };
      const id = await writeTree(indexed, changes, await entriesOf(git, changes.seeded));
      await index.keep(id);
      return { tree: id, unreadable };
    });

  try {
    return await take(async (index) => {
      const cached = await index.load();
      // A sandboxed agent could have made the checkout's own index hide a change.
      if (cached || tree.confined) return cached;
      const [[{ hasPlainIndex }], { own }] = await Promise.all([
        listing,
        checkoutFoldersOf(git, tree.path),
      ]);
      if (hasPlainIndex) await copyIndex(join(own, "index"), index.file);
      return undefined;
    });
  } catch (error) {
    if (!isErrorExit(error)) throw error;
    // Start again from an empty index: the first may be damaged, or name objects that git has
    // collected.
    return take(async () => undefined);
  }
}

/** Like `snapshot`, for the checkout that contains `tree.path`. `undefined` if there is none. */
export async function snapshotAround(
  tree: Tree,
  caching: Caching = {},
): Promise<Snapshot | undefined> {
  const top = await checkoutAround(tree);
  return top && snapshot(plumbing(await gitSeriesIn(top)), top, caching);
}

/**
 * Whether `.git` is a file. git then follows it or fails, and never falls back to an outer
 * checkout.
 */
function isLinked({ path }: Tree): boolean {
  return lstatSync(join(path, ".git"), { throwIfNoEntry: false })?.isFile() === true;
}

/** Whether writing the index and its tree would gain nothing, as in a save that follows another. */
function isCurrent(cached: CachedIndex, changes: Changes, { likely }: SnapshotOptions): boolean {
  const { files, removed, folders, seeded } = changes;
  const count = files.length + removed.length + folders.length + seeded.size;
  return count === 0 && cached.tree === likely && Date.now() - cached.writtenAt < SAME_TIME_MS;
}

async function writeTree(
  indexed: TreeGit,
  changes: Changes,
  entries: Map<string, string>,
): Promise<string> {
  const [read, removed] = [[...changes.files], [...changes.removed]];
  for (const path of changes.folders) {
    if (entries.get(path)?.startsWith(SUBMODULE)) read.push(path);
    else {
      entries.delete(path);
      removed.push(path);
    }
  }
  if (removed.length > 0)
    await indexed(["update-index", "--force-remove", "--stdin"], { input: asInput(removed) });
  if (entries.size > 0) {
    const input = asInput([...entries].map(([path, entry]) => `${entry}\t${path}`));
    await indexed(["update-index", "--index-info"], { input });
  }
  // Write the index even with no change, so that the next save need not reread recently changed
  // files.
  const update = ["update-index", "--add", "--remove", "--replace", "--force-write-index"];
  await indexed([...update, "--stdin"], { input: asInput(read) });
  return indexed(["write-tree"]);
}

/** By path: the mode and object that the checkout's own index has for it. */
async function entriesOf(run: TreeGit, paths: ReadonlySet<string>): Promise<Map<string, string>> {
  const entries = new Map<string, string>();
  if (paths.size === 0) return entries;
  for (const line of linesOf(await run(["ls-files", "--stage"]))) {
    const [, entry = "", path = ""] = /^(\d+ \w+) \d\t(.*)$/.exec(line) ?? [];
    if (paths.has(path)) entries.set(path, entry);
  }
  return entries;
}

function asInput(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}
