import type { PassedCheck } from "./checks.ts";

/** The two commits that a landing merges: the worktree's work, and the tip of `onto`. */
type Sides = { readonly head: string; readonly tip: string };

/** What stops a landing, and what an agent may be able to fix. */
export type LandingProblem = Readonly<
  | ({ kind: "conflict"; files: readonly string[] } & Sides)
  /** `lockFiles` are those that the merge changed. */
  | { kind: "check"; output: string; lockFiles?: readonly string[] }
  | { kind: "hook"; output: string }
  /** `found` finishes the sentence "The worktree …". */
  | { kind: "worktree"; found: string }
>;

/** The verdict on a commit that was ready to land. With no check, `ok` is true. */
export interface LandingVerdict {
  readonly commit: string;
  readonly tree: string;
  readonly tip: string;
  readonly command?: string;
  readonly ok: boolean;
  /** The end of the check's output, if the check failed. */
  readonly output?: string;
}

export type LandingEnd = Readonly<
  | {
      landed: true;
      commit: string;
      /** Where `onto` stood before. */
      tip: string;
      /** `onto` already had all of the work, so nothing was checked or moved. */
      nothing?: true;
      check?: PassedCheck;
    }
  | { landed: false; reason: string }
>;

export type LandingFact = Readonly<
  | { type: "landing-started" }
  /** The work is committed, and the tip is about to be merged into it. */
  | ({ type: "landing-merging" } & Sides)
  /** Written before `onto` moves. The commit has landed if it is an ancestor of `onto`. */
  | ({ type: "landing-judged" } & LandingVerdict)
  /** The prompt is recorded, so that a replay asks for the same turn whatever has changed since. */
  | { type: "landing-blocked"; problem: LandingProblem; agent: string; prompt: string }
  /**
   * Written before the merge is undone, so that no later attempt mistakes the undone merge for a
   * resolved one.
   */
  | { type: "landing-given-up"; reason: string }
  | ({ type: "landing-ended" } & LandingEnd)
>;

export type LandingEntry = LandingFact & Readonly<{ step: string; worktree: string; onto: string }>;

/** How far a landing has got. */
export interface LandingProgress {
  /** The problems that were handed to the agent, each with its prompt. */
  readonly fixes: readonly { readonly problem: LandingProblem; readonly prompt: string }[];
  /** `merging` and `verdict` belong to the try after the last fix. */
  readonly merging?: Sides;
  readonly verdict?: LandingVerdict;
  /** The latest tip of `onto` that the landing began to merge. */
  readonly merged?: string;
  readonly givenUp?: string;
}

export const LANDING_BEGUN: LandingProgress = { fixes: [] };

export function isLandingEntry<Entry extends { readonly type: string }>(
  entry: Entry,
): entry is Entry & LandingEntry {
  return entry.type.startsWith("landing-");
}

export function landingAfter(progress: LandingProgress, fact: LandingFact): LandingProgress {
  switch (fact.type) {
    case "landing-merging":
      return { ...progress, merging: { head: fact.head, tip: fact.tip }, merged: fact.tip };
    case "landing-judged": {
      const { commit, tree, tip, command, ok, output } = fact;
      return { ...progress, verdict: { commit, tree, tip, command, ok, output } };
    }
    case "landing-blocked": {
      const { problem, prompt } = fact;
      return { fixes: [...progress.fixes, { problem, prompt }], merged: progress.merged };
    }
    case "landing-given-up":
      return { ...progress, givenUp: fact.reason };
    default:
      return progress;
  }
}

/** The value that `wf.land` returns. */
export function landingOf(
  end: LandingEnd,
): { landed: true; commit: string } | { landed: false; reason: string } {
  return end.landed ? { landed: true, commit: end.commit } : { landed: false, reason: end.reason };
}
