// An entry of its own, so that a reply loads none of it.

export type { ChangedFile } from "@awf/git/internal";
export { fold } from "../runs/fold-run.ts";
export type { DiffChoice } from "./choose.ts";
export { describeDiff } from "./describe-diff.ts";
export {
  type Diff,
  type DiffSize,
  diffSubjects,
  filesOf,
  readDiffs,
  sizeOf,
  streamPatch,
} from "./read-diffs.ts";
export { readTasks, type Task } from "./read-tasks.ts";
