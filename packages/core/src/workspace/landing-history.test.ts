import { expect, test } from "vitest";
import { landingSpans } from "./landing-history.ts";

test("a landing has its fixes and its result, and one that is done again has a new span", () => {
  const entries = [
    { type: "landing-started", worktree: "a" },
    { type: "landing-started", worktree: "b" },
    { type: "landing-blocked", worktree: "a" },
    { type: "landing-ended", worktree: "a", landed: false, reason: "Dirty." },
    { type: "landing-started", worktree: "a" },
    { type: "landing-ended", worktree: "a", landed: true, commit: "abc" },
  ].map((entry, at) => ({ ...entry, onto: "main", at }));
  const a = { worktree: "a", onto: "main" };
  expect(landingSpans(entries)).toEqual([
    { ...a, startedAt: 0, endedAt: 3, fixes: 1, landed: false, reason: "Dirty." },
    { worktree: "b", onto: "main", startedAt: 1, fixes: 0 },
    { ...a, startedAt: 4, endedAt: 5, fixes: 0, landed: true, commit: "abc" },
  ]);
});
