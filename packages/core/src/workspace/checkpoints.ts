/** A worktree's files at one moment. These are git's ids, since an agent can move any ref. */
export interface Checkpoint {
  /** A commit of the files, untracked ones included, whose parent is `head`. */
  readonly commit: string;
  readonly tree: string;
  /** Where the worktree's branch stood. */
  readonly head: string;
}

/** A worktree that a rewind puts back. */
export interface Restore {
  readonly worktree: string;
  readonly to: Checkpoint;
  /** Present if the files rest on an assumption, so no work may go on from them: the refs to keep them at. */
  readonly keepAt?: readonly string[];
}

/** A restore that is recorded, and has not finished. */
export interface PendingRestore extends Omit<Restore, "worktree"> {
  /** What it replaces, once that is saved. No file is touched before then. */
  readonly replaced?: SavedFiles;
}

export interface SavedFiles extends Checkpoint {
  /** For a person to find it by. */
  readonly ref: string;
}

export type CheckpointEntry = Readonly<
  /** A `wf.step` began, and may write in these worktrees. Without any, it has no such entry. */
  | { type: "step-started"; step: string; worktrees: readonly string[] }
  | { type: "restore-started"; worktree: string; replaced: SavedFiles }
  /** With `failed`, which says why, the files are as they were. */
  | { type: "restore-ended"; worktree: string; failed?: string }
>;
