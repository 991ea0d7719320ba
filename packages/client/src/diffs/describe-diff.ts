import { text } from "node:stream/consumers";
import type { ChangedFile } from "@awf/git/internal";
import type { RecordHandle } from "../record/record.ts";
import type { RunOptions } from "../record/run-lookup.ts";
import type { DiffChoice } from "./choose.ts";
import { type Diff, filesOf, readDiffs, sizeOf, streamPatch } from "./read-diffs.ts";

export interface DiffOptions extends RunOptions, DiffChoice {
  /** Leaves out the patch. */
  readonly stat?: boolean;
}

/** The changes in one worktree, as `awf diff --json` prints them. */
export interface DiffDescription {
  readonly ref: string;
  /** As it was asked for. */
  readonly turn?: number;
  readonly worktree: string;
  readonly branch: string;
  /** Whose turn it shows, if it shows one. */
  readonly agent?: string;
  /** The two commits that it compares. */
  readonly from: string;
  readonly to: string;
  /** Work is under way there, or died with its attempt, and its changes are not saved yet. */
  readonly lacksWork: boolean;
  readonly files: readonly ChangedFile[];
  readonly insertions: number;
  readonly deletions: number;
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
