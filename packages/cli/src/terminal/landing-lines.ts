import { firstFew, type LandingEntry, type LandingProblem } from "@awf/core/internal";
import { headline, quotedEnd } from "./quoting.ts";

const MOST_FILES = 5;

/** How a landing reads in the log. */
export function landingLines(entry: LandingEntry): string[] {
  const { worktree, onto } = entry;
  switch (entry.type) {
    case "landing-started":
      return headline(`▶ landing ${worktree} onto ${onto}`);
    case "landing-blocked":
      return problemLines(entry.problem, `! ${worktree} cannot land yet`);
    case "landing-ended": {
      if (!entry.landed) return headline(`✗ ${worktree} did not land on ${onto}: ${entry.reason}`);
      if (entry.nothing) return [`✓ ${worktree} has nothing that ${onto} lacks`];
      const checked = entry.check ? `, which passed ${entry.check.command}` : "";
      return headline(`✓ ${worktree} landed on ${onto} as ${entry.commit.slice(0, 12)}${checked}`);
    }
    case "landing-merging":
    case "landing-judged":
    case "landing-given-up":
      return [];
  }
}

function problemLines(problem: LandingProblem, start: string): string[] {
  if (problem.kind === "worktree") return headline(`${start}: it ${problem.found}`);
  if (problem.kind === "conflict") {
    return headline(`${start}: it has conflicts in ${firstFew(problem.files, MOST_FILES)}`);
  }
  const what = problem.kind === "check" ? "its check failed" : "a git hook refused the commit";
  return [`${start}: ${what}`, ...quotedEnd(problem.output)];
}
