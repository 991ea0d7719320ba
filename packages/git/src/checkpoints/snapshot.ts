import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { GitError } from "../git.ts";
import type { Tree, TreeGit } from "../tree.ts";
import { lookerAt } from "./on-disk.ts";
import { gitFoldersOf, linesOf, nameOf, plumbingIn } from "./plumbing.ts";
import { type Caching, copyIndex, type PrivateIndex, withPrivateIndex } from "./private-index.ts";

export interface Snapshot {
  /** git's id for the files. */
  readonly tree: string;
  /** Files that could not be read. `tree` has an earlier version of each, or none. */
  readonly unreadable: readonly string[];
}

/** A private index holds every file, even where the checkout is sparse. */
const WHOLE = ["-c", "core.sparseCheckout=false", "-c", "index.sparse=false"];
/** The end of a turn waits for its checkpoint, so a filter that hangs must not hold that up for ever. */
const PATIENCE_MS = 120_000;
const SUBMODULE = "160000";

/**
 * Stores a checkout's files as a git tree: the tracked ones, and the untracked ones that are neither
 * ignored nor copied. A submodule counts as its commit, and any other repository inside is left out.
 *
 * It is not `git add --all`, which runs git inside each submodule, and fails as a whole on one
 * unreadable file or one repository with no commit.
 */
export async function snapshot(tree: Tree, caching: Caching = {}): Promise<Snapshot> {
  const [{ own }, wanted] = await Promise.all([gitFoldersOf(tree), listWanted(tree)]);
  const quickly = withPrivateIndex(tree, caching, async (index) => {
    // A sandboxed agent could have made the checkout's own index hide a change.
    if (!(await index.load()) && !tree.confined && wanted.hasPlainIndex)
      await copyIndex(join(own, "index"), index.file);
    return writeTree(tree, index, wanted);
  });
  // The index that it started from may be damaged, or name objects that git has since collected.
  return quickly.catch((error) => {
    if (error instanceof GitError && error.exitCode === undefined) throw error;
    return withPrivateIndex(tree, caching, (index) => writeTree(tree, index, wanted));
  });
}

/** As `snapshot`, for the checkout that `tree.path` is anywhere inside. Nothing if there is none. */
export async function snapshotAround(tree: Tree, caching?: Caching): Promise<Snapshot | undefined> {
  // git cannot be asked in a confined folder before its top is known.
  const path = tree.confined
    ? nearestCheckout(tree.path)
    : await plumbingIn(tree)(["rev-parse", "--show-toplevel"]).catch(() => undefined);
  return path === undefined ? undefined : snapshot({ ...tree, path }, caching);
}

function nearestCheckout(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : nearestCheckout(dirname(folder));
}

interface Wanted {
  /** By path, with git's tag: `?` if untracked, and `S` if a sparse checkout may leave it out. */
  readonly paths: ReadonlyMap<string, string>;
  /** No entry is in conflict, or marked so that git overlooks its changes. */
  readonly hasPlainIndex: boolean;
}

async function listWanted(tree: Tree): Promise<Wanted> {
  const query = ["ls-files", "-v", "--cached", "--others", "--exclude-standard"];
  const copied = new Set(tree.copied);
  const paths = new Map<string, string>();
  let hasPlainIndex = true;
  for (const line of linesOf(await plumbingIn(tree)(query, { timeoutMs: PATIENCE_MS }))) {
    const [tag, path] = [line.charAt(0), line.slice(2)];
    hasPlainIndex &&= tag === "H" || tag === "?";
    const isRepository = path.endsWith("/") || path.endsWith('/"');
    if (!isRepository && !copied.has(nameOf(path))) paths.set(path, tag.toUpperCase());
  }
  return { paths, hasPlainIndex };
}

async function writeTree(tree: Tree, index: PrivateIndex, { paths }: Wanted): Promise<Snapshot> {
  const plumbing = plumbingIn(tree);
  const run: TreeGit = (args, options) =>
    plumbing([...WHOLE, ...args], { ...options, index: index.file, timeoutMs: PATIENCE_MS });
  const [listed, differing] = await Promise.all([
    run(["ls-files"]),
    run(["diff-files", "--name-only", "--no-renames", "--ignore-submodules=dirty"]),
  ]);
  const held = new Set(linesOf(listed));
  const changed = new Set(linesOf(differing));

  const look = lookerAt(tree.path);
  const removed = [...held].filter((path) => !paths.has(path));
  const unreadable: string[] = [];
  const read: string[] = [];
  const folders: string[] = [];
  /** These start from the checkout's own entry, which has the mode, and what is not on disk. */
  const seeded = new Set<string>();
  for (const [path, tag] of paths) {
    if (held.has(path) && !changed.has(path)) continue;
    const found = look(path);
    const isLeftOut = found === "absent" && tag === "S";
    if (found === "absent" && !isLeftOut) {
      if (held.has(path)) removed.push(path);
      continue;
    }
    if (tag !== "?" && (isLeftOut || found === "folder" || !held.has(path))) seeded.add(path);
    if (found === "file") read.push(path);
    else if (found === "folder") folders.push(path);
    else if (found === "unreadable") unreadable.push(nameOf(path));
  }

  const entries = seeded.size > 0 ? await entriesOf(plumbing, seeded) : new Map<string, string>();
  for (const path of folders) {
    if (entries.get(path)?.startsWith(SUBMODULE)) read.push(path);
    else {
      entries.delete(path);
      removed.push(path);
    }
  }
  if (removed.length > 0)
    await run(["update-index", "--force-remove", "--stdin"], { input: asInput(removed) });
  if (entries.size > 0) {
    const input = asInput([...entries].map(([path, entry]) => `${entry}\t${path}`));
    await run(["update-index", "--index-info"], { input });
  }
  // Written even with no change, so that the files that were as new as the index no longer are.
  const update = ["update-index", "--add", "--remove", "--replace", "--force-write-index"];
  await run([...update, "--stdin"], { input: asInput(read) });
  const id = await run(["write-tree"]);
  await index.keep();
  return { tree: id, unreadable };
}

/** By path: the mode and object that the checkout's own index has for it. */
async function entriesOf(run: TreeGit, paths: ReadonlySet<string>): Promise<Map<string, string>> {
  const entries = new Map<string, string>();
  for (const line of linesOf(await run(["ls-files", "--stage"]))) {
    const [, entry = "", path = ""] = /^(\d+ \w+) \d\t(.*)$/.exec(line) ?? [];
    if (paths.has(path)) entries.set(path, entry);
  }
  return entries;
}

function asInput(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}
