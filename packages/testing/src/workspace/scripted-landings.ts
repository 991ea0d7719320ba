import { createHash } from "node:crypto";
import { checkOptions, type LandingHost, targetProblem } from "@awf/engine/internal";
import type { OptionSpec, Scripted, ScriptOption } from "./script-option.ts";

/** One try at a `wf.land`. There is another after each turn of `fixWith`. */
export interface LandTry {
  /** The worktree's key. */
  readonly key: string;
  readonly branch: string;
  readonly onto: string;
  readonly message: string;
  /** How many turns `fixWith` has had in this landing. */
  readonly fixes: number;
}

/** `conflict` lists the files, and `failedCheck` is the check's output. Both go to `fixWith`. */
export type LandOutcome =
  | { readonly landed: true; readonly commit?: string }
  | { readonly landed: false; readonly reason: string }
  | { readonly conflict: readonly string[] }
  | { readonly failedCheck: string };

export type LandScript = Scripted<LandTry, LandOutcome>;

export const LAND: OptionSpec = {
  option: "land",
  noun: "landing of",
  example: "{ landed: true }",
};

type TryResult = Awaited<ReturnType<LandingHost["tryOnce"]>>;

/** Plays each try from its script, and runs no check. With `real`, a worktree that has none lands there. */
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
  const fields = ["landed", "commit", "reason", "conflict", "failedCheck"];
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
