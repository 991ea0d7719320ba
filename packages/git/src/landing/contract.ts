import type { Caching } from "../checkpoints/private-index.ts";

/** The two commits that a landing merges. */
export interface Sides {
  /** The worktree's own work, all committed. */
  readonly head: string;
  /** The tip of `onto`. */
  readonly tip: string;
}

/** The commit that is to land, which has `tip` among its ancestors. */
export interface Candidate {
  readonly commit: string;
  readonly tree: string;
  readonly tip: string;
}

export interface Verdict {
  readonly ok: boolean;
  readonly output: string;
  /** The check itself is at fault, so no agent could make it pass. */
  readonly broken?: true;
}

/** What stops a landing, and what an agent may be able to fix. */
export type Problem = Readonly<
  /** The merge is under way in the worktree, unless an agent has committed the markers. */
  | ({ kind: "conflict"; files: readonly string[] } & Sides)
  /** `lockFiles` are those that the merge changed, so the installed packages may be out of date. */
  | { kind: "check"; output: string; lockFiles?: readonly string[] }
  | { kind: "hook"; output: string }
  /** `found` finishes the sentence "The worktree …". */
  | { kind: "worktree"; found: string }
>;

export type TryResult = Readonly<
  /** With `nothing`, `onto` already had all of the work. */
  | { kind: "landed"; commit: string; tip: string; nothing?: true }
  | { kind: "refused"; reason: string }
  | { kind: "problem"; problem: Problem }
>;

/** What the record holds about a landing that is under way. */
export interface LandingSoFar {
  /** Oldest first. An agent has had a turn to fix each. */
  readonly problems: readonly Problem[];
  /** The merge that began after the last problem. It is only there if that try was cut off. */
  readonly merging?: Sides;
  /** The commit that passed after the last problem. */
  readonly passed?: Candidate;
}

export interface LandingRequest extends Caching, LandingSoFar {
  /** The worktree's own branch. */
  readonly branch: string;
  /** Where `onto` starts if it is missing. */
  readonly base: string;
  readonly onto: string;
  readonly message: string;
  /** Aborts the wait for a lock, or a hook. Once `onto` is being moved, nothing stops the move. */
  readonly signal: AbortSignal;
  /** Whether a sandboxed agent has written the checkout at `path`. */
  isConfined(path: string): boolean;
  /** Those of the changed files that may not land. */
  guardedAmong(files: readonly string[]): readonly string[];
  /**
   * Called with each tip of `onto`, before git reads or merges its files. May reject to end the
   * try.
   */
  beforeUsing?(tip: string): Promise<void>;
  /** Must record `sides`, which a later try gets as `merging`. */
  beforeMerge(sides: Sides): Promise<void>;
  /** Checks the worktree's files, and must record a pass, which a later try gets as `passed`. */
  judge(candidate: Candidate): Promise<Verdict>;
  /** Whether `judge` runs anything in the worktree. */
  readonly hasCheck: boolean;
  /** Saves the worktree's files, some of which are about to be removed or reverted. */
  beforeDiscarding(): Promise<void>;
  log(line: string): void;
}

export type Discarding = Pick<LandingRequest, "branch" | "cache" | "beforeDiscarding" | "log">;

/** `tip` is the latest tip of `onto` that the landing began to merge. */
export type Abandoning = Discarding & Pick<Sides, "tip">;

/** Ends a landing with a reason for a person, when no agent could fix the cause. */
export class Refusal extends Error {}
