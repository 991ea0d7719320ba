import { text } from "node:stream/consumers";
import type { ChangedFile } from "@awf/git/internal";
import type { RecordHandle } from "../record/record.ts";
import type { RunOptions } from "../record/run-lookup.ts";
import type { DiffChoice } from "./choose.ts";
import { type Diff, filesOf, readDiffs, sizeOf, streamPatch } from "./read-diffs.ts";

/** The options of `diff`. */
export interface DiffOptions extends RunOptions, DiffChoice {
  /** Leaves out the patch, and gives only the files and their line counts. Default: `false`. */
  readonly stat?: boolean;
}

/** The changes in one worktree, as `awf diff --json` prints them. */
export interface DiffDescription {
  /** The run's name, `{workflow}/{id}`. */
  readonly ref: string;
  /** The `turn` that you asked for, if any. */
  readonly turn?: number;
  /** The worktree's key. */
  readonly worktree: string;
  /** The worktree's branch. */
  readonly branch: string;
  /** The agent whose turn this shows, if it shows one turn. */
  readonly agent?: string;
  /** The commit before the changes. */
  readonly from: string;
  /** The commit after the changes. */
  readonly to: string;
  /** True if some changes are missing, because work is under way or its process died. */
  readonly lacksWork: boolean;
  /** Each file that changed. */
  readonly files: readonly ChangedFile[];
  /** How many lines were added. */
  readonly insertions: number;
  /** How many lines were removed. */
  readonly deletions: number;
  /** The changes, in a form that `git apply` takes. Absent with `stat`. */
  readonly patch?: string;
}

export async function describeDiffs(
  record: RecordHandle,
  { run, of, turn, assumption, stat }: DiffOptions,
): Promise<DiffDescription[]> {
  const { ref, diffs } = await readDiffs(record, { run, of, turn, assumption });
  const described: DiffDescription[] = [];
  for (const diff of diffs) described.push(await describeDiff(diff, { ref, turn, stat }));
  return described;
}

export async function describeDiff(
  diff: Diff,
  { ref, turn, stat }: { readonly ref: string } & Pick<DiffOptions, "turn" | "stat">,
): Promise<DiffDescription> {
  const { worktree, branch, agent, from, to, lacksWork } = diff;
  const files = await filesOf(diff);
  const { insertions, deletions } = sizeOf(files);
  const patch = stat ? undefined : await text(streamPatch(diff, { binary: true }));
  const about = { ref, turn, worktree, branch, agent, from, to, lacksWork };
  return { ...about, files, insertions, deletions, patch };
}
