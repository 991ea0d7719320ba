import { isAbsolute, relative } from "node:path";
import { parseRunRef, type RunState } from "@awf/core";
import { shellWords } from "@awf/core/internal";
import { isKeptBacklog } from "../backlog/kept-workflow.ts";
import { largerBudget } from "./budget.ts";

export interface Continuation {
  /** Default: `run`. */
  readonly command?: "run" | "exec";
  /** The folder of the shell that it will be typed in. Without it, the file's path is whole. */
  readonly base?: string;
  /** Those that find the record, and any that the run does not record. */
  readonly flags: readonly string[];
  readonly repeated?: boolean;
  readonly fromStage?: string;
}

/** The command that takes an ended run on from where it is. */
export function continueCommand(state: RunState, continuation: Continuation): string {
  const { command = "run", base, flags, repeated, fromStage } = continuation;
  const { ref, start, ending } = state;
  const file = start?.launch.file ?? "";
  const near = base === undefined ? file : relative(base, file);
  const path = isAbsolute(near) || /^(?:\.\.|-)/.test(near) ? file : near;
  const spent = ending?.outcome === "interrupted" && ending.budgetSpent;
  const budget = spent ? largerBudget(state) : undefined;
  return shellWords([
    "awf",
    ...(isKeptBacklog(file) ? ["do"] : [command, path]),
    ...["--id", parseRunRef(ref).id, "--continue"],
    ...(fromStage === undefined ? (repeated ? ["--redo"] : []) : ["--from-stage", fromStage]),
    ...(budget === undefined ? [] : ["--budget", budget]),
    ...(start?.launch.remote ? ["--remote"] : []),
    ...flags,
  ]);
}
