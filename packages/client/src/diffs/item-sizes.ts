import type { WorktreeState } from "@awf/core/internal";
import pLimit from "p-limit";
import type { RecordedAssumption } from "../assumptions/history.ts";
import type { RecordHandle } from "../record/record.ts";
import type { FoldedRun } from "../runs/fold-run.ts";
import { assumptionDiff, type Diff, type DiffSize, diffOf, filesOf, sizeOf } from "./read-diffs.ts";

const GITS_AT_ONCE = 4;
const MOST_KEPT = 5000;

/**
 * A client's cache of diff sizes, so that following a live run asks git only about new checkpoints.
 */
export type KnownSizes = Map<string, DiffSize>;

/** The size of each worktree's diff. Leaves out a worktree that git cannot read. */
export function sizesOf(
  record: RecordHandle,
  run: FoldedRun,
  worktrees: ReadonlySet<WorktreeState>,
  known: KnownSizes,
): Promise<Map<WorktreeState, DiffSize>> {
  return measureAll(
    [...worktrees],
    ({ key, base, checkpoint }) => `${run.state.ref} ${key} ${base} ${checkpoint?.commit}`,
    (worktree) => diffOf(record, run, { worktree }),
    known,
  );
}

/** The size of the changes that rest on each assumption. Leaves out any that git cannot read. */
export function assumptionSizes(
  record: RecordHandle,
  run: FoldedRun,
  assumptions: readonly RecordedAssumption[],
  known: KnownSizes,
): Promise<Map<RecordedAssumption, DiffSize>> {
  return measureAll(
    assumptions,
    ({ checkpoint, latest }) => `${checkpoint?.commit} ${latest}`,
    async (assumption) => assumptionDiff(record, run, assumption),
    known,
  );
}

async function measureAll<Subject>(
  subjects: readonly Subject[],
  idOf: (subject: Subject) => string,
  read: (subject: Subject) => Promise<Diff>,
  known: KnownSizes,
): Promise<Map<Subject, DiffSize>> {
  const sizes = new Map<Subject, DiffSize>();
  const limit = pLimit(GITS_AT_ONCE);
  if (known.size > MOST_KEPT) known.clear();
  const measure = async (subject: Subject): Promise<void> => {
    const id = idOf(subject);
    const size = known.get(id) ?? sizeOf(await filesOf(await read(subject)));
    known.set(id, size);
    sizes.set(subject, size);
  };
  // `diff` says why a worktree cannot be read. The rest of the run's description does not need it.
  await Promise.allSettled(subjects.map((subject) => limit(() => measure(subject))));
  return sizes;
}
