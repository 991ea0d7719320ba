import type { Entry, RunSummary } from "@awf/core";
import { itemsOf, type WorktreeState } from "@awf/core/internal";
import { subjectsOf } from "../diffs/choose.ts";
import { type KnownSizes, sizesOf } from "../diffs/item-sizes.ts";
import { landedOnto } from "../diffs/read-tasks.ts";
import { diffStep, type RecordFlags } from "../next-steps/steps.ts";
import type { RecordHandle } from "../record/record.ts";
import { checkRuns } from "../runs/check-runs.ts";
import type { FoldedRun } from "../runs/fold-run.ts";
import type { ReadyRow } from "./report.ts";
import { rowOf } from "./row.ts";

/** A row for each worktree whose work is done. */
export async function readyWorktrees(
  record: RecordHandle,
  summary: RunSummary,
  run: FoldedRun,
  place: RecordFlags,
  known: KnownSizes,
): Promise<ReadyRow[]> {
  const checks = passedChecks(run.entries);
  const finished = finishedWorktrees(run);
  const sizes = await sizesOf(record, run, new Set(finished), known);
  return finished.map((worktree) => {
    const { key, branch } = worktree;
    return {
      ...rowOf(summary, [diffStep(summary.ref, place, key)]),
      item: key,
      branch,
      onto: landedOnto(run.entries, key, branch),
      diff: sizes.get(worktree),
      check: checks.get(key),
    };
  });
}

/** A worktree belongs to the item of its key, or else to the items that worked in it, or else to the run. */
function finishedWorktrees(run: FoldedRun): WorktreeState[] {
  const { state, steps } = run;
  const items = itemsOf(steps, state);
  const subjects = subjectsOf(run);
  return [...state.worktrees.values()].filter(({ key }) => {
    const named = items.filter((item) => item.key === key);
    const owners =
      named.length > 0
        ? named
        : items.filter((item) => subjects.get(item.key)?.some(({ worktree }) => worktree === key));
    if (owners.length === 0) return state.ending?.outcome === "completed";
    return owners.every(({ status }) => status === "done");
  });
}

/** By worktree: the command of the latest check of a turn or a landing there, if it passed. */
function passedChecks(entries: readonly Entry[]): Map<string, string | undefined> {
  const checks = new Map<string, string | undefined>();
  for (const { worktree, check } of checkRuns(entries)) {
    if (worktree !== undefined && check.command !== undefined)
      checks.set(worktree, check.result === "passed" ? check.command : undefined);
  }
  return checks;
}
