/** A worktree's files at one moment. These are git's ids, since an agent can move any ref. */
export interface Checkpoint {
  /** A commit of the files, untracked ones included, whose parent is `head`. */
  readonly commit: string;
  readonly tree: string;
  /** The commit that the worktree's git branch pointed to. */
  readonly head: string;
}

/** A worktree that a rewind puts back. */
export interface Restore {
  readonly worktree: string;
  readonly to: Checkpoint;
  /**
   * The git refs at which to save the replaced files. Present if those files rest on an assumption,
   * so that no work may go on from them.
   */
  readonly keepAt?: readonly string[];
}

/** A restore that is recorded, and has not finished. */
export interface PendingRestore extends Omit<Restore, "worktree"> {
  /** The files that the restore replaces, once they are saved. No file is touched before then. */
  readonly replaced?: SavedFiles;
}

export interface SavedFiles extends Checkpoint {
  /** The git ref by which a person can find the files. */
  readonly ref: string;
}

export type CheckpointEntry = Readonly<
  /**
   * A `wf.step` began, and may write in these worktrees. A step with no worktree has no such entry.
   */
  | { type: "step-started"; step: string; worktrees: readonly string[] }
  | { type: "restore-started"; worktree: string; replaced: SavedFiles }
  /** `failed` says why the restore failed. The files are then unchanged. */
  | { type: "restore-ended"; worktree: string; failed?: string }
>;
