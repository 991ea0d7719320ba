import { basename, dirname, isAbsolute, relative } from "node:path";
import { type Launch, parseRunRef, type RunState, totalTokens } from "@awf/core";
import { type NextStep, type RecordFlags, step } from "./steps.ts";

/** In awf's home: the folder of the workflows that `awf do` runs. */
export const KEPT_WORKFLOWS = "workflows";

export interface Continuation {
  /** Default: `run`. */
  readonly command?: "run" | "exec";
  /** The folder that the command will be typed in. Without it, the file's path is absolute. */
  readonly base?: string;
  /** The flags that find the record, and any other flags that the run does not record. */
  readonly flags: RecordFlags;
  /** A plain `--continue` has already ended in the same way. */
  readonly repeated?: boolean;
  readonly fromStage?: string;
}

/** The command that continues a run which has ended. */
export function continueStep(state: RunState, continuation: Continuation): NextStep {
  const { ref, start, ending } = state;
  const spent = ending?.outcome === "interrupted" && ending.budgetSpent;
  const budget = spent ? largerBudget(state) : undefined;
  const flags = budget === undefined ? [] : ["--budget", budget];
  return continueLaunch(ref, start?.launch ?? { file: "", cwd: "" }, continuation, flags);
}

/** As `continueStep`, for a run that has not ended yet. */
export function continueLaunch(
  ref: string,
  { file, cwd, remote }: Pick<Launch, "file" | "cwd" | "remote">,
  { command = "run", base, flags, repeated, fromStage }: Continuation,
  more: readonly string[] = [],
): NextStep {
  // A remote run goes on from any checkout of the project, where a worker's paths mean nothing.
  const path = remote && base === undefined ? `./${relative(cwd, file)}` : pathFrom(base, file);
  const next = step("continue", "Continue", [
    ...(isKeptBacklog(file) && fromStage === undefined ? ["do"] : [command, path]),
    ...["--id", parseRunRef(ref).id, "--continue"],
    ...(fromStage === undefined ? (repeated ? ["--redo"] : []) : ["--from-stage", fromStage]),
    ...more,
    ...(remote ? ["--remote"] : []),
    ...flags,
  ]);
  return fromStage === undefined && more.length === 0 ? next : { ...next, needsFlags: true };
}

/** Whether a run of this file was started by `awf do`. */
export function isKeptBacklog(file: string): boolean {
  return (
    basename(dirname(file)) === KEPT_WORKFLOWS && /^backlog-[\da-f]{12}\.ts$/.test(basename(file))
  );
}

/** Twice what the run was allowed or has spent, whichever is more, as `--budget` reads it. */
function largerBudget({ start, usage, knownCostUsd }: RunState): string | undefined {
  const budget = start?.launch.budget;
  if (!budget) return undefined;
  if ("usd" in budget) return `${Math.ceil(Math.max(budget.usd, knownCostUsd) * 200) / 100}usd`;
  return `${Math.ceil(Math.max(budget.tokens, totalTokens(usage)) / 500)}k`;
}

function pathFrom(base: string | undefined, file: string): string {
  const near = base === undefined ? file : relative(base, file);
  return isAbsolute(near) || /^(?:\.\.|-)/.test(near) ? file : near;
}
