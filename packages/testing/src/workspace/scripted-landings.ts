import { createHash } from "node:crypto";
import { checkOptions, type LandingHost, targetProblem } from "@awf/engine/internal";
import type { OptionSpec, Scripted, ScriptOption } from "./script-option.ts";

/**
 * What a script in `land` receives: one try of a `wf.land`. Each fix by `fixWith` brings another.
 */
export interface LandTry {
  /** The worktree's key. */
  readonly key: string;
  /** The worktree's branch. */
  readonly branch: string;
  /** The branch to land on. */
  readonly onto: string;
  /** The commit message. */
  readonly message: string;
  /** How many turns `fixWith` has had in this landing. */
  readonly fixes: number;
}

/** What a script in `land` gives. */
export type LandOutcome =
  | {
      /** The work lands. */
      readonly landed: true;
      /** The commit that the landing reports. Default: an invented id. */
      readonly commit?: string;
    }
  | {
      /** The landing fails, and `fixWith` is not asked. */
      readonly landed: false;
      /** Why the landing fails. */
      readonly reason: string;
    }
  | {
      /** The files that conflict. The `fixWith` agent is asked to fix them. */
      readonly conflict: readonly string[];
    }
  | {
      /** The output of a failed check. The `fixWith` agent is asked to fix it. */
      readonly failedCheck: string;
    };

/** Plays one try of a `wf.land`. */
export type LandScript = Scripted<LandTry, LandOutcome>;

export const LAND: OptionSpec = {
  option: "land",
  noun: "landing of",
  example: "{ landed: true }",
};

type TryResult = Awaited<ReturnType<LandingHost["tryOnce"]>>;

/**
 * Plays each try from its script, and runs no check. With `real`, a worktree that has no script
 * really lands.
 */
export function scriptedLandings(
  scripts: ScriptOption<LandTry, LandOutcome>,
  real: LandingHost | undefined,
): LandingHost {
  const realFor = (key: string): LandingHost | undefined => (scripts.has(key) ? undefined : real);
  return {
    async tryOnce(worktree, request) {
      const { key } = worktree;
      const { branch, onto, message, problems, hasCheck } = request;
      const reason = targetProblem(onto);
      if (reason) return { kind: "refused", reason };
      const call = { key, branch, onto, message, fixes: problems.length };
      return (
        realFor(key)?.tryOnce(worktree, request) ??
        scripts.play(key, call, (outcome) => resultOf(outcome, call, hasCheck))
      );
    },
    abandon: async (worktree, request) => realFor(worktree.key)?.abandon(worktree, request),
  };
}

function resultOf(outcome: LandOutcome, { key, onto }: LandTry, hasCheck: boolean): TryResult {
  const fields = ["landed", "commit", "reason", "conflict", "failedCheck"] as const;
  checkOptions("its script's result", outcome, fields);
  const [head, tip] = [madeUpId(key), madeUpId(onto)];
  const given: Readonly<Record<string, unknown>> = outcome;
  const { landed, commit = head, reason, conflict: files, failedCheck: output } = given;
  const isText = (value: unknown): value is string => typeof value === "string";
  if ([landed, files, output].filter((it) => it !== undefined).length === 1) {
    if (landed === true && isText(commit)) return { kind: "landed", commit, tip };
    if (landed === false && isText(reason)) return { kind: "refused", reason };
    if (Array.isArray(files) && files.length > 0 && files.every(isText))
      return { kind: "problem", problem: { kind: "conflict", files, head, tip } };
    if (isText(output) && !hasCheck)
      throw new Error("its script has `failedCheck`, but that wf.land has no `check`.");
    if (isText(output)) return { kind: "problem", problem: { kind: "check", output } };
  }
  throw new Error(
    'its script must give { landed: true }, { landed: false, reason: "why" }, { conflict: ["a.ts"] } or { failedCheck: "output" }.',
  );
}

function madeUpId(name: string): string {
  return createHash("sha1").update(name).digest("hex");
}
