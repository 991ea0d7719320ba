import { type Entry, messageOf, type RunState } from "@awf/core";
import { isLandingEntry } from "@awf/core/internal";
import {
  type ChangedFile,
  changedFiles,
  type DiffRange,
  firstAncestor,
  patchOf,
} from "@awf/git/internal";
import type { RecordedAssumption } from "../assumptions/history.ts";
import { whereabouts } from "../moving/whereabouts.ts";
import { anyShell } from "../next-steps/of-run.ts";
import { logsStep } from "../next-steps/steps.ts";
import type { RecordHandle } from "../record/record.ts";
import { refusal } from "../refusal-error.ts";
import { type FoldedRun, fold } from "../runs/fold-run.ts";
import { type Chosen, choose, chooseAssumption, type DiffChoice, subjectsOf } from "./choose.ts";

/** The changes in one worktree, between two points that the record names. */
export interface Diff extends DiffRange {
  readonly worktree: string;
  readonly branch: string;
  /** The agent whose turn this shows, if it shows one turn. */
  readonly agent?: string;
  /** True if some changes are missing, because work is under way or its process died. */
  readonly lacksWork: boolean;
}

/** The size of a diff. */
export interface DiffSize {
  /** How many files changed. */
  readonly files: number;
  /** How many lines were added. */
  readonly insertions: number;
  /** How many lines were removed. */
  readonly deletions: number;
}

/** Reads only the record and git's objects, so neither a process nor a worktree need exist. */
export async function readDiffs(
  record: RecordHandle,
  { run, ...choice }: DiffChoice & { readonly run: string },
): Promise<{ readonly ref: string; readonly diffs: readonly Diff[] }> {
  const folded = await fold(record, run);
  return { ref: folded.state.ref, diffs: await diffsOf(record, folded, choice) };
}

async function diffsOf(record: RecordHandle, run: FoldedRun, choice: DiffChoice): Promise<Diff[]> {
  if (choice.assumption !== undefined) {
    const assumption = chooseAssumption(run.state.ref, run.assumptions, choice);
    return [assumptionDiff(record, run, assumption)];
  }
  const diffs: Diff[] = [];
  for (const chosen of choose(run, choice)) diffs.push(await diffOf(record, run, chosen));
  return diffs;
}

export async function diffOf(
  record: RecordHandle,
  { state, steps, entries }: FoldedRun,
  { worktree, turn }: Chosen,
): Promise<Diff> {
  const { key, branch, base, checkpoint } = worktree;
  const unsaved = steps.worktreeHistory.hasUnsavedWork(key);
  const about = { repository: repositoryOf(record, state), worktree: key, branch };
  if (turn) {
    const { agent, from, to = checkpoint ?? from } = turn;
    const lacksWork = unsaved && (turn.end === undefined || turn.cutOff === true);
    return { ...about, agent, from: from.commit, to: to.commit, lacksWork };
  }
  if (!checkpoint)
    throw refusal(
      "usage",
      `The worktree ${key} has no checkpoint. \`${logsStep(state.ref, anyShell(record).place).command}\` may say why.`,
    );
  const range = { ...about, from: base, to: checkpoint.commit, lacksWork: unsaved };
  const tips = tipsBroughtIn(entries, key).reverse();
  return { ...range, from: (await reading(range, () => firstAncestor(range, tips))) ?? base };
}

/** The changes that rest, or rested, on an assumption. */
export function assumptionDiff(
  record: RecordHandle,
  { state, steps }: FoldedRun,
  { id, worktree, checkpoint, latest, end }: RecordedAssumption,
): Diff {
  if (!checkpoint)
    throw refusal("usage", `No files were saved for assumption ${id}, so it has no diff.`);
  return {
    repository: repositoryOf(record, state),
    worktree,
    branch: state.worktrees.get(worktree)?.branch ?? worktree,
    from: checkpoint.commit,
    to: latest ?? checkpoint.commit,
    lacksWork: !end && steps.worktreeHistory.hasUnsavedWork(worktree),
  };
}

/** The names that `readDiffs` takes for this run. */
export async function diffSubjects(record: RecordHandle, run: string): Promise<string[]> {
  return [...subjectsOf(await fold(record, run)).keys()];
}

export function filesOf(diff: Diff): Promise<ChangedFile[]> {
  return reading(diff, () => changedFiles(diff));
}

export function sizeOf(files: readonly ChangedFile[]): DiffSize {
  const sum = (field: "insertions" | "deletions"): number =>
    files.reduce((total, file) => total + file[field], 0);
  return { files: files.length, insertions: sum("insertions"), deletions: sum("deletions") };
}

/** The patch's bytes, in pieces. With `binary`, `git apply` can make binary files from it too. */
export async function* streamPatch(
  diff: Diff,
  { binary }: { readonly binary: boolean },
): AsyncIterable<Uint8Array> {
  try {
    yield* patchOf(diff, binary);
  } catch (error) {
    throw unreadable(diff, error);
  }
}

function repositoryOf(record: RecordHandle, { ref, start }: RunState): string {
  const { name: runRoot, checkout } = record;
  // A remote run's recorded folder is on the worker's machine, so use this machine's checkout.
  if (!start || (start.launch.remote && checkout !== undefined)) return checkout ?? ".";
  return whereabouts(start.launch, { ref, runRoot, checkout }).launch.cwd;
}

/** The commits of other branches that landings have merged into the worktree, oldest first. */
function tipsBroughtIn(entries: readonly Entry[], worktree: string): string[] {
  const tips: string[] = [];
  const own = new Set<string>();
  for (const entry of entries) {
    if (!isLandingEntry(entry) || entry.worktree !== worktree) continue;
    if (entry.type === "landing-judged") own.add(entry.commit);
    if (entry.type === "landing-merging" && !own.has(entry.tip)) tips.push(entry.tip);
  }
  return tips;
}

function reading<Value>(diff: Diff, read: () => Promise<Value>): Promise<Value> {
  return read().catch((error) => Promise.reject(unreadable(diff, error)));
}

function unreadable({ worktree, repository }: Diff, error: unknown): Error {
  return refusal(
    "unreachable",
    `The checkpoints of ${worktree} cannot be read in ${repository}: ${messageOf(error)}. They are only in the repository where the run worked, for as long as their refs are.`,
  );
}
