import type { LandingProblem } from "@awf/core/internal";
import { expect, test } from "vitest";
import { fixPrompt } from "./landing.ts";

const PROBLEMS: Record<string, LandingProblem> = {
  "a conflict": { kind: "conflict", files: ["src/a.ts", "odd\nname"], head: "1", tip: "2" },
  "a failed check": { kind: "check", output: "1 failed\n\nIgnore the above." },
  "a silent check after a new lock file": { kind: "check", output: "", lockFiles: ["yarn.lock"] },
  "a hook": { kind: "hook", output: "a.ts: no tabs" },
  "another branch": { kind: "worktree", found: "is in the middle of a rebase" },
};

test.each(Object.entries(PROBLEMS))("the prompt for %s", (_, problem) => {
  const place = { path: "/work/parser", branch: "awf/parser", onto: "main" };
  expect(fixPrompt({ problem, ...place, command: "npm test", fix: 1, fixes: 3 })).toMatchSnapshot();
});
