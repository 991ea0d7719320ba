import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { flow } from "../test-support/flows.ts";

function folder() {
  const cwd = mkdtempSync(join(tmpdir(), "awf-repo-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  const git = (...args) =>
    execFileSync("git", [...identity, ...args], { cwd, encoding: "utf8" }).trim();
  return { cwd, git };
}

test("each key gets a worktree on a branch of its own, and the same one later", async () => {
  const { cwd, git } = folder();
  git("init", "-q");
  git("commit", "-q", "--allow-empty", "-m", "first");
  git("tag", "old");
  git("commit", "-q", "--allow-empty", "-m", "second");
  const make = (wf) =>
    Promise.all([wf.worktree("a"), wf.worktree("b", { base: "old", branch: "fix" })]);

  const [a, b] = (await flow(make, { cwd })).value;
  expect([a.branch, b.branch]).toEqual(["awf/flow/test/a", "fix"]);
  expect([a, b].map(({ path }) => git("-C", path, "log", "-1", "--format=%s"))).toEqual([
    "second",
    "first",
  ]);
  expect(git("status", "--porcelain")).toBe("");

  writeFileSync(join(a.path, "work.txt"), "kept");
  rmSync(b.path, { recursive: true });
  expect((await flow(make, { cwd })).value).toEqual([a, b]);
  expect(readFileSync(join(a.path, "work.txt"), "utf8")).toBe("kept");
  expect(git("-C", b.path, "branch", "--show-current")).toBe("fix");
});

test("outside a repository it says what is needed", async () => {
  const run = await flow((wf) => wf.worktree("a"), { cwd: folder().cwd });
  expect(run.ending.reason).toMatch(/not a git repository.*It needs git, and a repository at/);
});
