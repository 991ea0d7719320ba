import { randomUUID } from "node:crypto";
import { linesOf } from "../output.ts";
import { plumbing } from "../plumbing.ts";
import { gitSeriesIn, type Tree, type TreeGit } from "../tree.ts";
import { checkpointRef, type RunIdentity } from "./refs.ts";
import { type Snapshot, type SnapshotOptions, snapshot } from "./snapshot.ts";

/** A worktree's files at one moment. */
export interface Checkpoint {
  /** A commit of the files, whose first parent is `head`. */
  readonly commit: string;
  readonly tree: string;
  /** Where the worktree's branch stood. */
  readonly head: string;
}

export interface SaveOptions extends Omit<SnapshotOptions, "likely"> {
  readonly run: RunIdentity;
  /** The worktree's own branch, which need not be checked out. By default, whatever is. */
  readonly branch?: string;
  /** Returned again if neither the files nor the branch have changed since. */
  readonly previous?: Checkpoint;
}

export interface SavedCheckpoint extends Checkpoint, Snapshot {
  readonly ref: string;
}

/** Saves a worktree's files under a private ref. It touches no index, branch or stash. */
export async function saveCheckpoint(tree: Tree, options: SaveOptions): Promise<SavedCheckpoint> {
  const git = plumbing(await gitSeriesIn(tree));
  // These commits become the parents. That keeps them reachable, and shows a merge in progress.
  const own = options.branch === undefined ? [] : [`refs/heads/${options.branch}`];
  const names = [...own, "HEAD", "MERGE_HEAD"];
  const [files, parents] = await Promise.all([
    snapshot(git, tree, { ...options, likely: options.previous?.tree }),
    commitsOf(git, names),
  ]);
  return commitSnapshot(git, files, parents, options);
}

async function commitSnapshot(
  git: TreeGit,
  files: Snapshot,
  parents: readonly string[],
  { run, previous }: SaveOptions,
): Promise<SavedCheckpoint> {
  const head = parents[0] ?? previous?.head;
  if (head === undefined) throw new Error("no commit is checked out");
  if (previous?.tree === files.tree && previous.head === head)
    return { ...files, head, commit: previous.commit, ref: checkpointRef(run, previous.commit) };

  // Write the commit's text directly, since `commit-tree` needs the user's identity, and may sign.
  const identity = `awf <awf@localhost> ${Math.floor(Date.now() / 1000)} +0000`;
  const text = [
    `tree ${files.tree}`,
    ...[...new Set([head, ...parents])].map((parent) => `parent ${parent}`),
    `author ${identity}`,
    `committer ${identity}`,
    "",
    `Checkpoint of ${run.ref}`,
    "",
    // A unique id, so that no two saves share a ref, or a lock that a killed save left on it.
    `Checkpoint-Id: ${randomUUID()}\n`,
  ].join("\n");
  const commit = await git(["hash-object", "-t", "commit", "-w", "--stdin"], { input: text });
  const ref = checkpointRef(run, commit);
  await git(["update-ref", "--no-deref", ref, commit]);
  return { ...files, head, commit, ref };
}

/** The commits of those of `names` that exist, in order. */
async function commitsOf(git: TreeGit, names: readonly string[]): Promise<string[]> {
  const input = names.map((name) => `${name}\n`).join("");
  const found = await git(["cat-file", "--batch-check=%(objecttype) %(objectname)"], { input });
  return linesOf(found).flatMap((line) => /^commit (\w+)$/.exec(line)?.[1] ?? []);
}
