import { objectId } from "../object-id.ts";
import { fileKindsIn } from "../on-disk.ts";
import { linesOf, nameOf } from "../output.ts";
import { TIMEOUT_MS } from "../plumbing.ts";
import type { Tree, TreeGit } from "../tree.ts";

/** The files that belong in a checkpoint. Here and below, paths are as git lists them. */
export interface Wanted {
  /** By path, with git's tag: `?` if untracked, and `S` if a sparse checkout may leave it out. */
  readonly paths: ReadonlyMap<string, string>;
  /** No entry of the checkout's index is in conflict, or marked so that git overlooks its changes. */
  readonly hasPlainIndex: boolean;
}

/** The files in the private index. */
export interface Indexed {
  readonly paths: readonly string[];
  /** The paths whose files differ from the index. */
  readonly changed: readonly string[];
}

/** What makes the private index hold the wanted files. */
export interface Changes {
  readonly removed: string[];
  /** The files that git must read. */
  readonly files: string[];
  /** Each is a submodule, or a folder that has replaced a file. */
  readonly folders: string[];
  /**
   * Paths that start from the checkout's own index entry, which has the mode, and content that is
   * not on disk.
   */
  readonly seeded: Set<string>;
  /** Unquoted names, for a message. */
  readonly unreadable: string[];
}

/** The paths in `restoring`, a commit, are wanted even if git now ignores them. */
export async function listWanted(git: TreeGit, tree: Tree, restoring?: string): Promise<Wanted> {
  const query = ["ls-files", "-v", "--cached", "--others", "--exclude-standard"];
  const copied = new Set(tree.copied);
  const paths = new Map<string, string>();
  let hasPlainIndex = true;
  for (const line of linesOf(await git(query, { timeoutMs: TIMEOUT_MS }))) {
    const tag = line.charAt(0);
    const path = line.slice(2);
    hasPlainIndex &&= tag === "H" || tag === "?";
    const isRepository = tag === "?" && (path.endsWith("/") || path.endsWith('/"'));
    if (!isRepository && !copied.has(nameOf(path))) paths.set(path, tag === "s" ? "S" : tag);
  }
  if (restoring !== undefined) {
    for (const path of linesOf(await git(["ls-tree", "-r", "--name-only", objectId(restoring)])))
      if (!paths.has(path) && !copied.has(nameOf(path))) paths.set(path, "?");
  }
  return { paths, hasPlainIndex };
}

export async function listIndexed(indexed: TreeGit): Promise<Indexed> {
  const [changed, paths] = await Promise.all([
    indexed(["diff-files", "--name-only", "--no-renames", "--ignore-submodules=dirty"]),
    indexed(["ls-files"]).then(linesOf),
  ]);
  return { paths, changed: linesOf(changed) };
}

export function compare(tree: Tree, wanted: Wanted, held: Indexed): Changes {
  const removed = held.paths.filter((path) => !wanted.paths.has(path));
  const changes: Changes = { removed, files: [], folders: [], seeded: new Set(), unreadable: [] };
  const look = fileKindsIn(tree.path);

  function add(path: string, isIndexed: boolean): void {
    const tag = wanted.paths.get(path);
    if (tag === undefined) return;
    const found = look(path);
    if (found === "absent" && tag !== "S") {
      if (isIndexed) removed.push(path);
      return;
    }
    if (tag !== "?" && (!isIndexed || found === "absent" || found === "folder"))
      changes.seeded.add(path);
    if (found === "file") changes.files.push(path);
    else if (found === "folder") changes.folders.push(path);
    else if (found === "unreadable") changes.unreadable.push(nameOf(path));
  }

  if (held.paths.length - removed.length < wanted.paths.size) {
    const isIndexed = new Set(held.paths);
    for (const path of wanted.paths.keys()) if (!isIndexed.has(path)) add(path, false);
  }
  for (const path of held.changed) add(path, true);
  return changes;
}
