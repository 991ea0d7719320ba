import { chmodSync, existsSync, lstatSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder, scratchRepository } from "@awf/git/test-support/scratch-repository";
import { describe, expect, test, vi } from "vitest";
import { flow } from "../test-support/flows.ts";
import { logOf, opened } from "../test-support/worktrees.ts";

const failure = async (cwd, options?) => (await opened(cwd, options)).run.ending.reason;

test("each key gets a worktree on a branch of its own, and the same one later", async () => {
  const repo = scratchRepository(undefined, "mon café");
  repo.git("tag", "old");
  repo.commit({}, "second");
  const make = (wf) =>
    Promise.all([
      wf.worktree("a"),
      wf.worktree("b", { base: "old", branch: "fix" }),
      wf.worktree("a"),
    ]);

  const earlier = await flow(make, { cwd: repo.path });
  const [a, b, again] = earlier.value;
  expect(a).toEqual({ path: again.path, cwd: a.path, branch: "awf/flow/test/a" });
  expect([a, b].map(({ path }) => repo.git("-C", path, "log", "-1", "--format=%s%d"))).toEqual([
    "second (HEAD -> awf/flow/test/a, main)",
    "first (HEAD -> fix, tag: old)",
  ]);
  expect(repo.git("status", "--porcelain")).toBe("");
  expect(logOf(earlier)).toEqual([]);

  scratchFolder(a.path).write({ "work.txt": "kept" });
  expect((await flow(make, { earlier, redo: true })).value).toEqual(earlier.value);
  expect(scratchFolder(a.path).read("work.txt")).toBe("kept");
});

describe("its branch", () => {
  test("has the commits of a remote's branch, and follows that", async () => {
    const origin = scratchRepository();
    origin.git("switch", "-qc", "topic");
    const tip = origin.commit({ "topic.txt": "" });
    origin.git("switch", "-q", "main");
    origin.git("clone", "-q", ".", "../clone");
    const { tree } = await opened(join(origin.root, "clone"), { branch: "topic" });
    expect(tree.git("rev-parse", "HEAD")).toBe(tip);
    expect(tree.git("rev-parse", "--abbrev-ref", "@{upstream}")).toBe("origin/topic");
  });

  test("is valid for any key and id, even beside a branch named awf", async () => {
    const repo = scratchRepository();
    const keys = ["yarn.lock", "yarn-lock", "a..b", "end.", "a@b"];
    const branches = (wf) => wf.parallel(keys, async (key) => (await wf.worktree(key)).branch);
    expect((await flow(branches, { cwd: repo.path, id: "x.lock" })).value).toEqual(
      ["yarn-lock", "yarn-lock-2", "a-.b", "end-", "a@b"].map((name) => `awf/flow/x-lock/${name}`),
    );
    const other = scratchRepository();
    other.git("branch", "awf");
    expect((await opened(other.path)).run.value.branch).toBe("awf-flow-test-w");
  });

  test("is refused with the cause, and nothing is left behind", async () => {
    const repo = scratchRepository();
    repo.git("branch", "fix/one");
    for (const [options, cause] of [
      [{ branch: "fix" }, "a branch fix beside the branch fix/one"],
      [{ branch: "fix/one/more" }, "a branch fix/one/more beside the branch fix/one"],
      [{ branch: "main" }, `main is checked out in ${repo.path}`],
      [{ branch: "--detach" }, '"--detach" is not a valid name'],
      [{ branch: "@{-1}" }, "is not a valid name"],
      [{ branch: "fix/*" }, "is not a valid name"],
      [{ base: "--all" }, 'its base, "--all", is no commit'],
      [{ base: "nope" }, 'its base, "nope", is no commit'],
      [{ copy: ".env" }, "must be a list of files"],
      [{ setup: 3 }, "must be a command"],
    ])
      expect(await failure(repo.path, options)).toContain(cause);
    expect(repo.git("branch", "--format=%(refname:short)")).toBe("fix/one\nmain");
    expect(readdirSync(repo.path).sort()).toEqual([".git", "a.txt"]);
  });

  test("is new when an earlier run had the same id, whose work is kept", async () => {
    const repo = scratchRepository();
    const pruned = await opened(repo.path);
    const old = pruned.tree.commit({ "old.txt": "" });
    repo.git("worktree", "remove", pruned.tree.path);
    const today = repo.commit();

    const second = await opened(repo.path);
    expect(second.run.value).toMatchObject({ path: pruned.tree.path, branch: "awf/flow/test/w-2" });
    expect(second.tree.git("rev-parse", "HEAD")).toBe(today);
    expect(repo.git("rev-parse", "awf/flow/test/w")).toBe(old);

    second.tree.write({ "draft.txt": "unsaved" });
    const third = await opened(repo.path);
    expect(readdirSync(third.tree.path).sort()).toEqual([".git", "a.txt"]);
    expect(second.tree.read("draft.txt")).toBe("unsaved");
  });

  test("that the code names is found in the worktree of a run whose record is gone", async () => {
    const repo = scratchRepository();
    (await opened(repo.path, { branch: "fix" })).tree.write({ "draft.txt": "unsaved" });
    expect((await opened(repo.path, { branch: "fix" })).tree.read("draft.txt")).toBe("unsaved");
  });
});

test.each([undefined, "main"])(
  "one line tells of the uncommitted changes that worktrees from %s lack",
  async (base) => {
    const repo = scratchRepository();
    repo.write({ "a.txt": "changed", "new.txt": "", ".env": "" });
    const both = (wf) =>
      wf.parallel(["a", "b"], (key) => wf.worktree(key, { base, copy: [".env"] }));
    expect(logOf(await flow(both, { cwd: repo.path }))).toEqual([
      expect.stringMatching(/lacks your uncommitted changes: a\.txt, new\.txt\.$/),
    ]);
  },
);

test("git's own variables mislead nothing, and their repository is untouched", async () => {
  const [caller, repo] = [scratchRepository(), scratchRepository({ "own.txt": "" })];
  const state = () => ["for-each-ref", "ls-files"].map((command) => caller.git(command));
  const before = state();
  const given = { GIT_DIR: ".git", GIT_WORK_TREE: "", GIT_INDEX_FILE: ".git/index" };
  for (const [name, path] of Object.entries(given)) vi.stubEnv(name, join(caller.path, path));
  const { tree } = await opened(repo.path, { setup: "git ls-files > seen" });
  for (const name of Object.keys(given)) vi.stubEnv(name, undefined);
  expect(tree.read("seen")).toBe("own.txt\n");
  expect(state()).toEqual(before);
});

describe("copy", () => {
  test("takes untracked files, folders and globs from the run's package", async () => {
    const repo = scratchRepository({ ".gitignore": ".env\nkeys\n", "p[1]/a.local": "committed" });
    repo.write({ ".env": "top", "p[1]/.env": "own", "p[1]/keys/é/k": "key", "p1/.env": "other" });
    repo.write({ "p[1]/a.local": "edited", "p[1]/b.local": "b", "p[1]/[id].txt": "id" });
    chmodSync(join(repo.path, "p[1]/keys/é/k"), 0o600);
    const copy = [".env", "../.env", "keys/", "*.local", "[id].txt", "absent"];
    const { run, tree } = await opened(join(repo.path, "p[1]"), { copy, setup: "cp .env seen" });

    expect(run.value.cwd).toBe(join(tree.path, "p[1]"));
    const files = ["../.env", "seen", "keys/é/k", "a.local", "b.local", "[id].txt"];
    expect(files.map(scratchFolder(run.value.cwd).read)).toEqual([
      ...["top", "own", "key", "committed", "b", "id"],
    ]);
    expect(lstatSync(join(run.value.cwd, "keys/é/k")).mode & 0o777).toBe(0o600);
    expect(existsSync(join(tree.path, "p1"))).toBe(false);
    expect(logOf(run)).toContain("The worktree w: `copy` found no untracked file for absent.");
  });

  test("reads and writes through no symlink, and takes nothing from outside", async () => {
    const repo = scratchRepository();
    scratchFolder(repo.root).write({ "outside/secret": "secret" });
    const link = (to, name) => symlinkSync(to, join(repo.path, name));
    link(join(repo.root, "outside"), "config");
    repo.commit();
    rmSync(join(repo.path, "config"));
    repo.write({ "config/local": "" });
    link("../outside/secret", ".env");
    link("../outside", "linked");
    link("a.txt", "inner");

    const copy = [".env", "linked/*", "config/local", "inner"];
    const { run, tree } = await opened(repo.path, { copy });
    expect(readdirSync(tree.path).sort()).toEqual([".git", "a.txt", "config", "inner"]);
    expect(lstatSync(join(tree.path, "inner")).isSymbolicLink()).toBe(true);
    expect(readdirSync(join(repo.root, "outside"))).toEqual(["secret"]);
    expect(logOf(run).join()).toContain("follows no symlink, and so left out .env, config/local");
    for (const outside of ["../outside/secret", join(repo.root, "outside")])
      expect(await failure(repo.path, { copy: [outside] })).toContain("outside the repository");
  });
});

describe("setup", () => {
  test("that fails is named with its output, and a later attempt finishes it, once", async () => {
    const repo = scratchRepository();
    const setup = "echo ran >> ../runs; seq 100; test -e fixed || { echo no lock >&2; exit 3; }";
    const failed = (await opened(repo.path, { setup })).run;
    const [headline, ...output] = failed.ending.reason.split("\n");
    expect(headline).toContain(`its setup, \`${setup}\`, exited with 3`);
    expect(output).toEqual(expect.arrayContaining(["100", "no lock"]));
    expect(output).toHaveLength(20);

    scratchFolder(join(repo.path, ".awf/worktrees/flow/test/w")).write({ fixed: "", "a.txt": "x" });
    const { run, tree } = await opened(repo.path, { setup }, { earlier: failed });
    await opened(repo.path, { setup }, { earlier: run, redo: true });
    expect([tree.read("../runs"), tree.read("a.txt")]).toEqual(["ran\nran\n", "x"]);
  });

  test("runs beside that of another worktree", async () => {
    const repo = scratchRepository();
    const setup = 'touch "$PWD.up"; until [ -e ../a.up ] && [ -e ../b.up ]; do sleep 0.02; done';
    const both = (wf) => wf.parallel(["a", "b"], (key) => wf.worktree(key, { setup }));
    expect((await flow(both, { cwd: repo.path })).value).toHaveLength(2);
  });
});

test("a script lays out a worktree's files, or fails it, and no setup runs", async () => {
  const worktree = { w: [{ error: "npm ci failed" }, ({ branch }) => ({ files: { b: branch } })] };
  const make = (wf) => wf.worktree("w", { setup: "exit 1" });
  const twice = async (wf) => [await make(wf).catch((error) => error.message), await make(wf)];
  const [message, { cwd }] = (await flow(twice, { worktree, files: { a: "a" } })).value;
  expect(message).toBe("The worktree w could not be made: npm ci failed.");
  expect(["a", "b"].map(scratchFolder(cwd).read)).toEqual(["a", "awf/flow/test/w"]);
});
