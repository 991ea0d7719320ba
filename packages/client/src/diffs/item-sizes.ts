import type { WorktreeState } from "@awf/core/internal";
import { Semaphore } from "../pool/semaphore.ts";
import type { RecordHandle } from "../record/record.ts";
import { chosenWorktrees, subjectsOf } from "./choose.ts";
import { type DiffSize, diffOf, type FoldedRun, filesOf, sizeOf } from "./read-diffs.ts";

const GITS_AT_ONCE = 4;
const MOST_KEPT = 5000;

/** A client's, so that a page which follows a live run asks git only about new checkpoints. */
export type KnownSizes = Map<string, DiffSize>;

export interface ItemWork {
  /** Of its worktree, if it worked in exactly one. */
  readonly branch?: string;
  /** Of what `diff` gives for its key. Absent if it has no worktree, or git cannot read that. */
  readonly diff?: DiffSize;
}

/** By key, for those of the items that worked in a worktree. */
export async function workOfItems(
  record: RecordHandle,
  run: FoldedRun,
  keys: readonly string[],
  known: KnownSizes,
): Promise<Map<string, ItemWork>> {
  const subjects = subjectsOf(run);
  const worktreesOf = (key: string) => chosenWorktrees(run.state, key, subjects.get(key) ?? []);
  const used = new Map(keys.map((key) => [key, worktreesOf(key)]));
  const sizes = await sizesOf(record, run, new Set([...used.values()].flat()), known);

  const work = new Map<string, ItemWork>();
  for (const [key, worktrees] of used) {
    if (worktrees.length === 0) continue;
    const parts = worktrees.flatMap((worktree) => sizes.get(worktree) ?? []);
    work.set(key, {
      branch: worktrees.length === 1 ? worktrees[0]?.branch : undefined,
      diff: parts.length === worktrees.length ? parts.reduce(addSizes) : undefined,
    });
  }
  return work;
}

/** Leaves out a worktree that git cannot read. */
export async function sizesOf(
  record: RecordHandle,
  run: FoldedRun,
  worktrees: ReadonlySet<WorktreeState>,
  known: KnownSizes,
): Promise<Map<WorktreeState, DiffSize>> {
  const sizes = new Map<WorktreeState, DiffSize>();
  const gits = new Semaphore(GITS_AT_ONCE);
  if (known.size > MOST_KEPT) known.clear();
  const measure = async (worktree: WorktreeState): Promise<void> => {
    const id = `${run.state.ref} ${worktree.key} ${worktree.base} ${worktree.checkpoint?.commit}`;
    const size = known.get(id) ?? sizeOf(await filesOf(await diffOf(record, run, { worktree })));
    known.set(id, size);
    sizes.set(worktree, size);
  };
  // `diff` says why a worktree cannot be read. The rest of the run's description does not need it.
  await Promise.allSettled([...worktrees].map((worktree) => gits.during(() => measure(worktree))));
  return sizes;
}

function addSizes(a: DiffSize, b: DiffSize): DiffSize {
  return {
    files: a.files + b.files,
    insertions: a.insertions + b.insertions,
    deletions: a.deletions + b.deletions,
  };
}
