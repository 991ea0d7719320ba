import type { Entry, Item } from "@awf/core";
import { itemsOf, listItems, type WorktreeState } from "@awf/core/internal";
import { chosenWorktrees, subjectsOf } from "../diffs/choose.ts";
import type { KnownSizes } from "../diffs/item-sizes.ts";
import type { DiffSize } from "../diffs/read-diffs.ts";
import { anyShell, canRetry, diffStep, type NextStep, retryStep } from "../next-steps/index.ts";
import type { RecordHandle } from "../record/record.ts";
import type { CheckRun } from "../turns/turn-history.ts";
import { checkRuns } from "./check-runs.ts";
import type { FoldedRun } from "./fold-run.ts";
import { itemAround } from "./item-around.ts";

/** An item of `wf.parallel`, with its work in git. */
export interface ItemDescription extends Item {
  /** The branch of the item's worktree, if it worked in exactly one. */
  readonly branch?: string;
  /** The size of the item's changes. Present only with `diffs`, and if git can read them. */
  readonly diff?: DiffSize;
  /** The latest try of a check in the item, whether of an agent's result or of a landing. */
  readonly check?: CheckRun;
  /** The branch that the item's work has landed on, unless that is its own branch. */
  readonly onto?: string;
  /** The commands that retry the item and show its diff, where those apply. */
  readonly next: readonly NextStep[];
}

type Sizes = ReadonlyMap<WorktreeState, DiffSize>;

/** Without `known`, no diff is measured, and git's code is not loaded. */
export async function describeItems(
  record: RecordHandle,
  run: FoldedRun,
  known: KnownSizes | undefined,
): Promise<ItemDescription[]> {
  const { state, steps, entries } = run;
  const items = itemsOf(steps, state);
  if (items.length === 0) return [];
  // Step ids, because items in two lists may share a key.
  const ids = listItems(steps).map(({ step }) => step.id);
  const { checks, landings } = verdictsOf(entries, ids);
  const used = worktreesOfItems(run, items);
  const all = new Set(used.flat());
  const sizes: Sizes =
    known && all.size > 0
      ? await (await import("../diffs/item-sizes.ts")).sizesOf(record, run, all, known)
      : new Map();
  const { place } = anyShell(record);

  return items.map((item, index) => {
    const { key, status } = item;
    const worktrees = used[index] ?? [];
    const branch = worktrees.length === 1 ? worktrees[0]?.branch : undefined;
    const diff = totalSize(worktrees, sizes);
    const onto = landings.get(ids[index]);
    const isSaved = worktrees.length > 0 && worktrees.every(({ checkpoint }) => checkpoint);
    const next = [
      ...(status === "failed" && canRetry(state) ? [retryStep(state.ref, place, key)] : []),
      ...(isSaved ? [diffStep(state.ref, place, key)] : []),
    ];
    const landed = onto === branch ? undefined : onto;
    return { ...item, branch, diff, check: checks.get(ids[index]), onto: landed, next };
  });
}

function worktreesOfItems(run: FoldedRun, items: readonly Item[]): WorktreeState[][] {
  if (run.state.worktrees.size === 0) return [];
  const subjects = subjectsOf(run);
  return items.map(({ key }) => chosenWorktrees(run.state, key, subjects.get(key) ?? []));
}

function totalSize(worktrees: readonly WorktreeState[], sizes: Sizes): DiffSize | undefined {
  const parts = worktrees.flatMap((worktree) => sizes.get(worktree) ?? []);
  if (parts.length === 0 || parts.length < worktrees.length) return undefined;
  return parts.reduce((a, b) => ({
    files: a.files + b.files,
    insertions: a.insertions + b.insertions,
    deletions: a.deletions + b.deletions,
  }));
}

/** By an item's step: its latest check, and the branch of its latest landing if that succeeded. */
function verdictsOf(entries: readonly Entry[], ids: readonly string[]) {
  const items = new Map(ids.map((id) => [id, id]));
  const checks = new Map<string | undefined, CheckRun>();
  const landings = new Map<string | undefined, string | undefined>();
  for (const { step, check } of checkRuns(entries))
    if (step !== undefined) checks.set(itemAround(items, step), check);
  for (const entry of entries) {
    if (entry.type === "landing-ended")
      landings.set(itemAround(items, entry.step), entry.landed ? entry.onto : undefined);
  }
  return { checks, landings };
}
