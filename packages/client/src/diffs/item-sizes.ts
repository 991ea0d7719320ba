import type { WorktreeState } from "@awf/core/internal";
import { Semaphore } from "../pool/semaphore.ts";
import type { RecordHandle } from "../record/record.ts";
import { type DiffSize, diffOf, type FoldedRun, filesOf, sizeOf } from "./read-diffs.ts";

const GITS_AT_ONCE = 4;
const MOST_KEPT = 5000;

/** A client's, so that a page which follows a live run asks git only about new checkpoints. */
export type KnownSizes = Map<string, DiffSize>;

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
