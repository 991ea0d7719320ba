import { expect, test } from "vitest";
import { confinementOf, foldersToConfine, guardedAmong } from "./confinement.ts";

const WORKTREE = ".awf/worktrees/flow/r1/a";

test.for<[string[], string, string | undefined]>([
  [["."], "/project/src", "."],
  [["."], "src/../test", "."],
  [["."], "../project-two", undefined],
  [["../.."], "/", "../.."],
  [["."], WORKTREE, undefined],
  [[".", WORKTREE], `/project/${WORKTREE}/src/`, WORKTREE],
  [[WORKTREE], `${WORKTREE}b`, undefined],
  [[WORKTREE], ".", undefined],
  [["/trees/a", "/trees"], "/trees/a/src", "/trees/a"],
  [["/trees/a", "/trees"], "/trees/made-later", "/trees"],
])("with %j confined, %s belongs to %s", ([folders, folder, expected]) => {
  const confined = new Map(folders.map((it) => [it, { folder: it, agent: "a", cwd: it }]));
  expect(confinementOf({ confined }, folder, "/project")?.folder).toBe(expected);
});

test("a grant of part of a checkout confines the whole of it, and any other grant only itself", () => {
  const checkouts = ["/project", `/project/${WORKTREE}`, "/trees/b"];
  const confining = (...granted: string[]) => foldersToConfine(granted, checkouts);
  expect(confining("/project/out", "/project/docs")).toEqual(["/project"]);
  expect(confining(`/project/${WORKTREE}/src`, "/trees/b/x")).toEqual(checkouts.slice(1));
  expect(confining("/notes", "/project/.awf/worktrees")).toEqual([
    "/notes",
    "/project/.awf/worktrees",
  ]);
});

test("a change touches a guarded path under any spelling that a file system takes for it", () => {
  const guarded = [".husky", "ops/flow.ts", "café.ts"];
  const touching = [
    ...[".husky/pre-commit", ".Husky/pre-push", ".hu\u200Csky", ".hu\u017Fky/x"],
    ...["ops", "OPS/Flow.ts", "cafe\u0301.ts"],
  ];
  const others = [".husky.md", "ops/other.ts", "src/.husky", "op", "ops/flow.tsx"];
  expect(guardedAmong([...others, ...touching], guarded)).toEqual(touching);
});
