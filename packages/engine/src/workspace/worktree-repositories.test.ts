import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { removeWorktree, unsavedWork } from "@awf/git/internal";
import { scratchFolder, scratchRepository } from "@awf/git/test-support/scratch-repository";
import { expect, test, vi } from "vitest";
import { flow } from "../test-support/flows.ts";
import { logOf, opened, script } from "../test-support/worktrees.ts";

const ADD_SUBMODULE = ["-c", "protocol.file.allow=always", "submodule", "--quiet"];

function treeOf(repo, { path }) {
  return { path, repository: repo.path, copied: [], confined: false };
}

/** Makes a worktree, reuses it, restores it, lands its work and prunes it. `look` must hold throughout. */
async function lifeOf(repo, look, file = "é work.txt") {
  const code = async (wf) => {
    const made = await wf.worktree("w");
    await wf.step("work", () => scratchFolder(made.path).write({ [file]: "work" }));
    if (wf.attempt < 3) throw new Error(made.path);
    return wf.land(made, { onto: "done", check: ["test", "-e", file] });
  };
  const first = await flow(code, { cwd: repo.path });
  const tree = scratchFolder(join(repo.path, ".awf/worktrees/flow/test/w"));
  expect(first.ending.reason).toContain(tree.path);
  look(tree, logOf(first));
  const second = await flow(code, { earlier: first });
  look(tree, logOf(first));

  rmSync(dirname(tree.path), { recursive: true });
  const head = repo.git("rev-parse", "HEAD");
  expect((await flow(code, { earlier: second })).value).toMatchObject({ landed: true });
  look(tree, logOf(first));
  expect(repo.git("diff", "--name-only", "-z", head, "done")).toBe(`${file}\0`);
  expect(tree.git("status", "--porcelain")).toBe("");
  await removeWorktree(treeOf(repo, tree));
  expect(existsSync(tree.path)).toBe(false);
  expect(repo.git("worktree", "list")).not.toContain(tree.path);
}

/** With `lib`, which has `inner`. Their own repositories are gone, as a network can be. */
function withSubmodules() {
  const [inner, lib, repo] = [{ "i.txt": "i" }, { "l.txt": "l" }, undefined].map((files) =>
    scratchRepository(files, "mon café"),
  );
  lib.git(...ADD_SUBMODULE, "add", inner.path, "inner");
  lib.commit();
  repo.git(...ADD_SUBMODULE, "add", lib.path, "my lib");
  repo.git(...ADD_SUBMODULE, "update", "--init", "--recursive");
  repo.commit();
  for (const { path } of [inner, lib]) renameSync(path, `${path}-offline`);
  return { repo, lib };
}

test("submodules come from the user's checkout, whose settings stay as they are", async () => {
  const { repo, lib } = withSubmodules();
  const settings = repo.read(".git/config");
  await lifeOf(repo, (tree, log) => {
    expect([tree.read("my lib/l.txt"), tree.read("my lib/inner/i.txt"), log]).toEqual([
      "l",
      "i",
      [],
    ]);
    expect(tree.git("-C", "my lib", "remote", "get-url", "origin")).toBe(lib.path);
  });
  expect(repo.read(".git/config")).toBe(settings);

  const { tree } = await opened(repo.path, {}, { id: "other" });
  scratchFolder(join(tree.path, "my lib")).commit();
  tree.commit();
  expect(await unsavedWork(treeOf(repo, tree))).toMatch(/my lib has commits that are on no remote/);
});

test("a submodule that the user lacks is cloned from its URL, or else named", async () => {
  const origin = scratchRepository();
  origin.git("clone", "-q", ".", "../lib");
  origin.git(...ADD_SUBMODULE, "add", "../lib", "lib");
  origin.commit();
  origin.git("clone", "-q", ".", "../clone");
  const cwd = join(origin.root, "clone");
  expect(logOf((await opened(cwd)).run)).toEqual([
    expect.stringMatching(/the submodule lib is empty, .*transport 'file' not allowed/),
  ]);
  origin.git("config", "--global", "protocol.file.allow", "always");
  expect((await opened(cwd)).tree.read("lib/a.txt")).toBe("a\n");
});

test("git-lfs files have their content", async () => {
  const repo = scratchRepository(undefined, "mon café");
  repo.git("lfs", "install", "--local");
  repo.commit({ ".gitattributes": "*.bin filter=lfs -text\n", "big.bin": "large" });
  expect(repo.git("show", "HEAD:big.bin")).toContain("oid sha256:");
  await lifeOf(repo, (tree) => expect(tree.read("big.bin")).toBe("large"), "new.bin");
  expect(repo.git("show", "done:new.bin")).toContain("oid sha256:");
});

test("a post-checkout hook runs once, cannot prompt, and is named if it fails", async () => {
  const repo = scratchRepository();
  const hook = `echo "$1" >> ../hooked\n(: < /dev/tty) 2>&- || echo no terminal >&2\nexit 1`;
  script(repo.path, "hooks/post-checkout", hook);
  repo.commit();
  repo.git("config", "core.hooksPath", "hooks");
  await lifeOf(repo, (tree, log) => {
    expect(tree.read("../hooked")).toMatch(/^0+\n$/);
    expect(log).toEqual([expect.stringMatching(/post-checkout hook failed.*: no terminal/)]);
  });
});

test("a sparse checkout gives a sparse worktree", async () => {
  const repo = scratchRepository({ "in/a": "", "out/b": "" });
  repo.git("sparse-checkout", "set", "in");
  const look = (tree) => expect(readdirSync(tree.path).sort()).toEqual([".git", "in"]);
  await lifeOf(repo, look, "in/work");
});

test("a shallow clone works on a detached HEAD, and says why it lacks a base", async () => {
  const origin = scratchRepository();
  origin.commit({ "a.txt": "second" });
  origin.git("clone", "-q", "--depth=1", `file://${origin.path}`, "../shallow");
  const repo = scratchFolder(join(origin.root, "shallow"));
  repo.git("switch", "-q", "--detach");
  await lifeOf(repo, (tree) => expect(tree.read("a.txt")).toBe("second"));
  expect((await opened(repo.path, { base: "HEAD~1" })).run.ending.reason).toContain("is shallow");
});

test("no commit, no repository and no git are each named", async () => {
  const repo = scratchRepository(null);
  const reason = async (cwd) => (await opened(cwd)).run.ending.reason;
  expect(await reason(repo.path)).toContain("has no commit yet");
  expect(await reason(join(repo.root, "home"))).toContain("is not in a git repository. Run");
  vi.stubEnv("PATH", repo.root);
  expect(await reason(repo.path)).toContain("git is not installed");
});

test("the user's worktree on a disk that is not mounted stays in the repository", async () => {
  const repo = scratchRepository();
  const { path } = repo.worktree("theirs");
  renameSync(path, `${path}-away`);
  await removeWorktree(treeOf(repo, (await opened(repo.path)).tree));
  renameSync(`${path}-away`, path);
  expect(scratchFolder(path).git("branch", "--show-current")).toBe("theirs");
});

test("two runs make their worktrees in one repository at once", async () => {
  const repo = scratchRepository();
  const three = (wf) => wf.parallel(["a", "b", "c"], (key) => wf.worktree(key));
  const runs = await Promise.all(["r1", "r2"].map((id) => flow(three, { cwd: repo.path, id })));
  expect(runs.map(({ ending }) => ending.outcome)).toEqual(["completed", "completed"]);
  expect(repo.git("worktree", "list").split("\n")).toHaveLength(7);
});

test("git killed wherever it holds a lock or has half the files leaves a whole worktree", async () => {
  const repo = scratchRepository({
    ".gitattributes": "*.txt filter=k\n",
    "a.txt": "a",
    "b.txt": "b",
  });
  const fuse = join(repo.root, "fuse");
  // awf starts git as the leader of a process group, which is what `kill 0` ends.
  const burn = `n=$(cat ${fuse}); echo $((n - 1)) > ${fuse}; [ "$n" = 1 ] && kill -9 0`;
  repo.git("config", "filter.k.smudge", script(repo.root, "smudge", `${burn}; cat`));
  for (const hook of ["reference-transaction", "post-checkout"])
    script(repo.path, `.git/hooks/${hook}`, `[ "$1" = committed ] && exit 0; ${burn}; exit 0`);

  let kills = 0;
  for (let at = 1; at === kills + 1; at++) {
    scratchFolder(repo.root).write({ fuse: String(at) });
    const { run: earlier } = await opened(repo.path, {}, { id: `r${at}` });
    if (earlier.ending.outcome === "completed") break;
    kills++;
    const { run, tree } = await opened(repo.path, {}, { earlier });
    expect(run.ending, `killed at ${at}`).toMatchObject({ value: { branch: `awf/flow/r${at}/w` } });
    expect([tree.read("b.txt"), tree.git("status", "--porcelain")]).toEqual(["b", ""]);
  }
  expect(kills).toBeGreaterThanOrEqual(5);
  expect(repo.git("worktree", "list", "--porcelain")).not.toContain("locked");
});

test("nor does git killed in the first instants of `worktree add`, by this run or another", async () => {
  const repo = scratchRepository();
  const hook = script(repo.path, ".git/hooks/reference-transaction", "kill -9 0");
  const { run: earlier } = await opened(repo.path);
  rmSync(hook);
  for (const name of ["w", "another"]) {
    const own = join(repo.path, ".git/worktrees", name);
    const path = join(repo.path, ".awf/worktrees/flow/test", name);
    mkdirSync(path, { recursive: true });
    scratchFolder(path).write({ ".git": `gitdir: ${own}\n` });
    scratchFolder(own).write({ locked: "initializing\n", gitdir: `${path}/.git\n`, commondir: "" });
    scratchFolder(own).write({ HEAD: `${"0".repeat(40)}\n` });
  }
  const { tree } = await opened(repo.path, {}, { earlier });
  expect(tree.git("status", "--porcelain", "--branch")).toBe("## awf/flow/test/w");
});
