import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { isBranchName } from "./branch-names.ts";

const NAMES = [
  ...["a", "a/b", "é", "a-", "a.b", "a./b", "a@b", "a{", "a]", "a.locks", "a/HEAD", "a/@", "a/-b"],
  ...["", "/a", "a/", "a//b", ".a", "a/.b", "a.", "a..b", "a@{b", "a.lock", "a.lock/b"],
  ...[..." \t\n\x7f~^:?*[\\"].map((character) => `a${character}b`),
];

test("a branch's name is valid exactly when git says so", () => {
  const byGit = (name) => spawnSync("git", ["check-ref-format", `refs/heads/${name}`]).status === 0;
  expect(NAMES.filter(isBranchName)).toEqual(NAMES.filter(byGit));
});
