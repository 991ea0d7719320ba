import type { WorktreeState } from "@awf/core/internal";
import type { Agent, LandOptions, Worktree } from "@awf/workflow";
import { isFilledProcessText } from "../schemas/forms.ts";
import { checkOptions, misuse } from "../schemas/misuse.ts";
import { type ReadCheck, readCheck } from "./read-check.ts";

/** The arguments of `wf.land`, checked, and with the defaults filled in. */
export interface LandCall {
  readonly worktree: WorktreeState;
  /** Where the check runs. */
  readonly cwd: string;
  readonly onto: string;
  readonly message: string;
  readonly check?: ReadCheck;
  /** How many failed checks end the landing, if the check itself says so. */
  readonly tries?: number;
  readonly fixWith?: Agent;
}

export function readLandCall(
  tree: Worktree,
  options: LandOptions,
  find: (path: string) => WorktreeState | undefined,
): LandCall {
  const worktree = typeof tree?.path === "string" ? find(tree.path) : undefined;
  if (!worktree)
    throw misuse("wf.land takes a worktree first: one that wf.worktree gave this run.");
  checkOptions("wf.land", options ?? {}, ["onto", "check", "fixWith", "message"]);
  const { onto, check, fixWith, message = `Finish ${worktree.key}` } = options ?? {};
  if (typeof onto !== "string" || onto === "" || !onto.isWellFormed())
    throw misuse('wf.land needs `onto`, the name of a branch, as in { onto: "main" }.');
  if (!isFilledProcessText(message))
    throw misuse("The `message` of wf.land must be text that is not blank.");
  if (fixWith !== undefined && typeof fixWith?.run !== "function")
    throw misuse("The `fixWith` of wf.land must be an agent that wf.agents.open gave.");
  return {
    ...{ worktree, onto, message, fixWith },
    cwd: tree.cwd ?? tree.path,
    check: check === undefined ? undefined : readCheck(check, "The `check` of wf.land"),
    tries: (check as { tries?: number } | undefined)?.tries,
  };
}
