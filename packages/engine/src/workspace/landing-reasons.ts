import { firstFew, type LandingProblem } from "@awf/core/internal";
import type { LandCall } from "./land-call.ts";
import { outputTail } from "./output-tail.ts";

const MOST_FILES = 10;
const MOST_LINES = 20;

/**
 * Tells a person what stopped the landing, and what to do next. `after` says why no agent fixed it.
 */
export function reasonFor(
  problem: LandingProblem,
  { onto, check, worktree }: LandCall,
  path: string,
  after: string,
): string {
  const where = `The work is on the branch ${worktree.branch}, in ${path}`;
  switch (problem.kind) {
    case "conflict":
      return `The work conflicts with ${onto} in ${firstFew(problem.files, MOST_FILES)}. ${after} ${where}: merge ${onto} there, and resolve the conflicts.`;
    case "check": {
      const { lockFiles, output } = problem;
      const install = lockFiles
        ? ` The merge changed ${firstFew(lockFiles, MOST_FILES)}, so the dependencies there may need installing again.`
        : "";
      return `The check \`${check?.text ?? "check"}\` fails on the work together with ${onto}. ${after} ${where}: fix it there.${install}${endOf(output)}`;
    }
    case "hook":
      return `A git hook refused to commit the work. ${after} The files are in ${path}: commit them there.${endOf(problem.output)}`;
    case "worktree":
      return `The worktree ${path} ${problem.found}. ${after}`;
  }
}

function endOf(output: string): string {
  return output === "" ? "" : `\n${outputTail(output, MOST_LINES)}`;
}
