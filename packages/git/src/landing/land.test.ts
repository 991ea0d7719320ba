import { existsSync, mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import {
  type ScratchFolder,
  scratchFolder,
  scratchRepository,
} from "../test-support/scratch-repository.ts";
import type { Tree } from "../tree.ts";
import type { LandingRequest, Problem, TryResult } from "./contract.ts";
import { abandonLanding, tryLanding } from "./land.ts";

const PASS = { ok: true, output: "" };

/** A repository on `main` with the branch `release`, and a worktree on `task`. */
function project(files: Record<string, string> = { "a.txt": "a\n" }) {
  const repo = scratchRepository(files, "pro jé");
  repo.git("branch", "release");
  const base = repo.git("rev-parse", "HEAD");
  const work = repo.worktree("task");
  const logged: string[] = [];
  const request = (given: Partial<LandingRequest> = {}): LandingRequest => ({
    ...{ branch: "task", base, onto: "release", message: "Do the task", problems: [] },
    signal: new AbortController().signal,
    hasCheck: given.judge !== undefined,
    isConfined: () => false,
    guardedAmong: () => [],
    beforeMerge: async () => undefined,
    beforeDiscarding: async () => undefined,
    judge: async () => PASS,
    log: (line) => logged.push(line),
    ...given,
  });
  const land = (given?: Partial<LandingRequest>, tree: Partial<Tree> = {}) =>
    tryLanding({ ...work.tree, ...tree }, request(given));
  /** Someone else's commit on `release`. */
  const advance = (changed: Record<string, string>): string => {
    repo.git("switch", "-q", "release");
    const commit = repo.commit(changed);
    repo.git("switch", "-q", "main");
    return commit;
  };
  const filesOn = (branch: string) => repo.git("ls-tree", "-r", "--name-only", branch).split("\n");
  const script = (path: string, text: string): void => {
    mkdirSync(dirname(join(repo.path, path)), { recursive: true });
    writeFileSync(join(repo.path, path), `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  };
  return { repo, work, base, logged, request, land, advance, filesOn, script };
}

const refused = (words: string | RegExp) => ({
  kind: "refused",
  reason: typeof words === "string" ? expect.stringContaining(words) : expect.stringMatching(words),
});
const passAfter = (work: () => unknown) => async () => {
  work();
  return PASS;
};
const LANDED = { kind: "landed" };

function problemOf(result: TryResult): Problem {
  if (result.kind !== "problem") throw new Error(`No problem: ${JSON.stringify(result)}`);
  return result.problem;
}

describe("what lands", () => {
  test("is the tree that was checked, with no copied file and no report of the check's", async () => {
    const { repo, work, land, advance, filesOn } = project();
    const tip = advance({ "theirs.txt": "t\n" });
    work.write({ "--force": "x\n", ".env": "KEY=1\n" });
    let checked: unknown;
    const judge: LandingRequest["judge"] = async (candidate) => {
      checked = candidate;
      expect([work.read("theirs.txt"), repo.git("rev-parse", "release")]).toEqual(["t\n", tip]);
      work.write({ "coverage/report": "r" });
      return PASS;
    };
    const result = await land({ judge, message: "--amend $(touch x)" }, { copied: [".env"] });

    const [commit, tree, first] = repo
      .git("rev-parse", "release", "release^{tree}", "release^")
      .split("\n");
    expect(result).toEqual({ kind: "landed", commit, tip });
    expect([checked, first]).toEqual([{ commit, tree, tip }, tip]);
    expect(filesOn("release")).toEqual(["--force", "a.txt", "theirs.txt"]);
    expect(repo.git("log", "-1", "--format=%an: %s", "release^2")).toBe("awf: --amend $(touch x)");
    expect(work.git("status", "--porcelain")).toBe("?? .env");
    expect(await land({}, { copied: [".env"] })).toMatchObject({ commit, nothing: true });
  });

  test("on the worktree's own branch is one commit, with no copied file", async () => {
    const { repo, work, base, land, filesOn } = project();
    work.write({ "b.txt": "b\n", ".env": "KEY=1\n" });
    const commit = () => land({ onto: "task" }, { copied: [".env"] });
    const result = await commit();
    expect(result).toMatchObject({ ...LANDED, commit: repo.git("rev-parse", "task") });
    expect([filesOn("task"), repo.git("rev-parse", "task^")]).toEqual([["a.txt", "b.txt"], base]);
    expect(await commit()).toEqual(result);
  });

  test("is checked again if the check changed it, but not for ever", async () => {
    const { repo, work, land } = project();
    work.write({ "a.txt": "untidy\n" });
    const judge = vi.fn(passAfter(() => work.write({ "a.txt": "tidy\n" })));
    expect(await land({ judge })).toMatchObject(LANDED);
    expect([repo.git("show", "release:a.txt"), judge.mock.calls.length]).toEqual(["tidy", 2]);

    work.write({ "b.txt": "b\n" });
    judge.mockImplementation(
      passAfter(() => work.write({ "a.txt": `${judge.mock.calls.length}` })),
    );
    expect(await land({ judge })).toEqual(refused('The check changes "a.txt"'));
  });

  test("takes in a commit that reached the branch during the check", async () => {
    const { work, land, advance, filesOn } = project();
    work.write({ "mine.txt": "m\n" });
    const judge = vi.fn(async () => PASS);
    judge.mockImplementationOnce(passAfter(() => advance({ "late.txt": "l\n" })));
    expect(await land({ judge })).toMatchObject(LANDED);
    expect(judge).toHaveBeenCalledTimes(2);
    expect(filesOn("release")).toEqual(["a.txt", "late.txt", "mine.txt"]);
  });

  test("never has a copied file, even in a commit that a later one undoes", async () => {
    const { work, land } = project();
    work.commit({ ".env": "KEY=1\n", "b.txt": "b\n" });
    expect(await land({}, { copied: [".env"] })).toEqual(refused('has ".env"'));
  });

  test("lacks no file of a repository inside the worktree", async () => {
    const { work, land } = project();
    work.write({ "app/index.js": "" });
    work.git("init", "-q", "app");
    expect(problemOf(await land())).toMatchObject({ found: expect.stringContaining('"app/"') });
  });

  test("names a lock file that the merge changed, when the check fails", async () => {
    const { repo, work, land, advance } = project();
    const tip = advance({ "package-lock.json": "{}", clock: "" });
    work.write({ "b.txt": "b\n" });
    const result = await land({ judge: async () => ({ ok: false, output: "no" }) });
    expect(problemOf(result)).toEqual({
      kind: "check",
      output: "no",
      lockFiles: ["package-lock.json"],
    });
    expect(repo.git("rev-parse", "release")).toBe(tip);
  });
});

describe("the branch", () => {
  test("is created from the base, or from the remote's", async () => {
    const { repo, work, land, advance, filesOn } = project();
    repo.git("update-ref", "refs/remotes/origin/night/x", advance({ "remote.txt": "r\n" }));
    expect(await land({ onto: "empty" })).toMatchObject({ nothing: true });
    work.write({ "b.txt": "b\n" });
    await land({ onto: "$(new)" });
    await land({ onto: "night/x" });
    expect(["empty", "$(new)", "night/x"].map(filesOn)).toEqual([
      ["a.txt"],
      ["a.txt", "b.txt"],
      ["a.txt", "b.txt", "remote.txt"],
    ]);
  });

  test("is refused if git could not have it, or if it is no place to land", async () => {
    const { repo, work, land } = project();
    work.write({ "b.txt": "b\n" });
    repo.git("branch", "fix/one");
    repo.git("update-ref", "refs/remotes/origin/main", "main");
    repo.git("symbolic-ref", "refs/heads/master", "refs/heads/main");
    repo.git("branch", "pages", repo.git("commit-tree", "-m", "unrelated", "HEAD^{tree}"));
    const before = repo.git("for-each-ref", "--format=%(refname)");
    for (const onto of ["--force", "main~1", "@{-1}", "HEAD", "a b", "refs/heads/main", "m*"])
      expect(await land({ onto })).toEqual(refused("not a valid branch name"));
    expect(await land({ onto: "fix" })).toEqual(refused("beside fix/one"));
    expect(await land({ onto: "main/two" })).toEqual(refused("beside main"));
    expect(await land({ onto: "master" })).toEqual(refused("another name for refs/heads/main"));
    expect(await land({ onto: "origin/main" })).toEqual(refused("a remote's branch"));
    expect(await land({ onto: "task", hasCheck: true })).toEqual(refused("own branch"));
    expect(await land({ onto: "pages" })).toEqual(refused("share no history"));
    expect(repo.git("for-each-ref", "--format=%(refname)")).toBe(before);
  });

  test("takes one landing at a time, and the wait can be cancelled", async () => {
    const { repo, work, land, request, logged, filesOn } = project();
    const other = repo.worktree("other");
    work.write({ "one.txt": "" });
    other.write({ "two.txt": "" });
    const judge = vi.fn(async () => PASS);
    const second = (signal = new AbortController().signal) =>
      tryLanding(other.tree, request({ branch: "other", judge, signal }));
    let waiting: Promise<TryResult> | undefined;
    await land({
      async judge() {
        const cancel = new AbortController();
        const cancelled = second(cancel.signal);
        waiting = second();
        await vi.waitFor(() => expect(logged).toHaveLength(2), { timeout: 10_000 });
        cancel.abort(new Error("enough"));
        await expect(cancelled).rejects.toThrow("enough");
        return PASS;
      },
    });
    expect(await waiting).toMatchObject(LANDED);
    expect(judge).toHaveBeenCalledOnce();
    expect(filesOn("release")).toEqual(["a.txt", "one.txt", "two.txt"]);
  });

  test("loses no commit when a landing takes over a lock that looks stale", async () => {
    const { repo, work, land, request, filesOn } = project();
    const other = repo.worktree("other");
    work.write({ "one.txt": "" });
    other.write({ "two.txt": "" });
    const judge = vi.fn(async () => PASS);
    judge.mockImplementationOnce(async () => {
      const folder = join(repo.path, ".git/awf-landings");
      const locks = readdirSync(folder).filter((name) => name.endsWith(".lock"));
      const log = () => {
        for (const name of locks) utimesSync(join(folder, name), 1, 1);
      };
      expect(await tryLanding(other.tree, request({ branch: "other", log }))).toMatchObject(LANDED);
      return PASS;
    });
    expect(await land({ judge })).toMatchObject(LANDED);
    expect(filesOn("release")).toEqual(["a.txt", "one.txt", "two.txt"]);
  });
});

describe("a conflict", () => {
  async function conflicted() {
    const made = project({ "a.txt": "a\n", "gone.txt": "g\n" });
    const { repo, work, land, advance } = made;
    repo.git("config", "merge.ff", "only");
    const tip = advance({ "a.txt": "theirs\n", "gone.txt": "edited\n" });
    work.write({ "a.txt": "mine\n", "guide.md": "<<<<<<< HEAD\n=======\n>>>>>>> topic\n" });
    rmSync(join(work.path, "gone.txt"));
    const problem = problemOf(await land());
    expect(problem).toMatchObject({ kind: "conflict", files: ["a.txt", "gone.txt"], tip });
    return { ...made, tip, again: () => land({ problems: [problem] }) };
  }

  test("is resolved by editing the files, once no marker is left", async () => {
    const { repo, work, again, tip, filesOn } = await conflicted();
    work.write({ "a.txt": "mine\n=======\ntheirs\n" });
    expect(problemOf(await again())).toMatchObject({ files: ["a.txt"] });
    work.write({ "a.txt": "both\n" });
    rmSync(join(work.path, "gone.txt"));
    expect(await again()).toMatchObject(LANDED);
    expect(repo.git("show", "release:a.txt")).toBe("both");
    expect([filesOn("release"), repo.git("rev-parse", "release^")]).toEqual([
      ["a.txt", "guide.md"],
      tip,
    ]);
  });

  test("that the agent commits itself still lands with the tip as the first parent", async () => {
    const { repo, work, again, tip } = await conflicted();
    const resolved = work.commit({ "a.txt": "both\n" });
    expect(await again()).toMatchObject(LANDED);
    expect(repo.git("rev-parse", "release^@")).toBe(`${tip}\n${resolved}`);
    expect(repo.git("diff", resolved, "release")).toBe("");
  });

  test("comes back if the agent aborts the merge, or commits the markers", async () => {
    const { work, land, again } = await conflicted();
    work.git("merge", "--abort");
    expect(problemOf(await again())).toMatchObject({ kind: "conflict" });
    work.commit();
    expect(problemOf(await again())).toMatchObject({ files: ["a.txt"] });
    expect(problemOf(await land())).toMatchObject({ files: ["a.txt"] });
  });

  test("lands from another branch only if that has the worktree's commits", async () => {
    const { repo, work, again, base } = await conflicted();
    work.commit({ "a.txt": "both\n" });
    work.git("switch", "-q", "-c", "side", base);
    expect(problemOf(await again())).toMatchObject({
      found: expect.stringContaining("branch side"),
    });
    work.git("switch", "-q", "--detach", "task");
    work.commit({ "more.txt": "m\n" });
    expect(await again()).toMatchObject(LANDED);
    expect([repo.git("show", "release:more.txt"), work.git("branch", "--show-current")]).toEqual([
      "m",
      "task",
    ]);
  });

  test("with no markers, which a cancelled landing has left, is not taken for resolved", async () => {
    const { work, land } = await conflicted();
    work.write({ "a.txt": "both\n" });
    const problem = problemOf(await land({ onto: "task" }));
    expect(problem).toMatchObject({ kind: "conflict", files: ["gone.txt"] });
    expect(await land({ problems: [problem] })).toMatchObject(LANDED);
  });

  test.each(["-diff", "filter=lfs"])(
    "keeps its markers from landing in a file with the attributes %s",
    async (attributes) => {
      const { repo, work, land, advance } = project({ ".gitattributes": `data ${attributes}\n` });
      repo.git("lfs", "install");
      advance({ data: "theirs\n" });
      work.write({ data: "mine\n" });
      const again = { problems: [problemOf(await land())] };
      expect(problemOf(await land(again))).toMatchObject({ files: ["data"] });
      work.write({ data: "both\n" });
      expect(await land(again)).toMatchObject(LANDED);
    },
  );

  test("that is given up leaves the work committed, and no merge", async () => {
    const { work, tip } = await conflicted();
    const beforeDiscarding = vi.fn(async () => expect(work.read("a.txt")).toContain(">>>"));
    await abandonLanding(work.tree, { branch: "task", tip, beforeDiscarding });
    expect(beforeDiscarding).toHaveBeenCalledOnce();
    expect([work.git("status", "--porcelain"), work.read("a.txt")]).toEqual(["", "mine\n"]);
    expect(() => work.git("rev-parse", "--verify", "MERGE_HEAD")).toThrow();
  });

  test("that is given up says where an ignored folder in the way of a file went", async () => {
    const { work, tip } = await conflicted();
    work.git("rm", "--quiet", "--force", "a.txt");
    work.write({ ".gitignore": "a.txt/\n", "a.txt/kept": "ignored\n" });
    const log = vi.fn();
    await abandonLanding(work.tree, { branch: "task", tip, beforeDiscarding: vi.fn(), log });
    expect(log).toHaveBeenCalledWith(expect.stringContaining("+old"));
    expect(work.read("a.txt")).toBe("mine\n");
  });
});

describe("hooks", () => {
  test.each(["pre-commit", "commit-msg"])(
    "%s can refuse, unless the tree is confined",
    async (hook) => {
      const { work, land, script } = project();
      script(`.git/hooks/${hook}`, "echo no tabs; exit 3");
      work.write({ "b.txt": "\t" });
      expect(problemOf(await land())).toEqual({ kind: "hook", output: "no tabs" });
      expect(await land({}, { confined: true })).toMatchObject(LANDED);
    },
  );
});

describe("a checkout of the branch", () => {
  const onto = "main";

  test("is fast-forwarded with no hook, and keeps its untracked files", async () => {
    const { repo, work, land, script } = project({ "a.txt": "a\n", "was/folder": "f\n" });
    for (const hook of [
      "post-merge",
      "post-checkout",
      "post-index-change",
      "reference-transaction",
    ])
      script(`.git/hooks/${hook}`, `[ "$PWD" != "${repo.path}" ] || touch "${repo.root}/ran"`);
    repo.write({ "notes.txt": "n\n" });
    rmSync(join(work.path, "was"), { recursive: true });
    work.write({ "a.txt": "new\n", was: "file\n" });
    expect(await land({ onto })).toMatchObject(LANDED);
    expect(existsSync(join(repo.root, "ran"))).toBe(false);
    expect([repo.read("a.txt"), repo.read("was")]).toEqual(["new\n", "file\n"]);
    expect(repo.git("status", "--porcelain")).toBe("?? notes.txt");
  });

  const obstacles: [string, (repo: ScratchFolder) => unknown, string][] = [
    ["an edit", (repo) => repo.write({ "a.txt": "edit\n" }), "uncommitted changes"],
    ["an untracked file", (repo) => repo.write({ "new/b.txt": "edit\n" }), '"new/b.txt"'],
    ["an ignored file", (repo) => repo.write({ ".gitignore": "new", new: "edit\n" }), '"new"'],
    [
      "a bisect",
      (repo) => [repo.git("bisect", "start"), repo.git("switch", "-qd")],
      "A bisect of main",
    ],
    [
      "a rebase",
      (repo) => expect(() => repo.git("rebase", "--root", "-x", "false")).toThrow(),
      "A rebase of main",
    ],
  ];
  test.each(obstacles)("with %s refuses before any check or fix", async (_, make, words) => {
    const { repo, work, base, land } = project();
    work.write({ "new/b.txt": "b\n" });
    make(repo);
    const judge = vi.fn(async () => PASS);
    expect(await land({ onto, judge })).toEqual(refused(words));
    expect([judge.mock.calls, repo.git("rev-parse", "main")]).toEqual([[], base]);
  });

  test("in another worktree is looked at again after the check", async () => {
    const { repo, work, base, land } = project();
    const other = repo.worktree("other");
    work.write({ "a.txt": "new\n" });
    const judge = passAfter(() => other.write({ "a.txt": "edit\n" }));
    expect(await land({ onto: "other", judge })).toEqual(refused(other.path));
    expect([other.read("a.txt"), other.git("rev-parse", "HEAD")]).toEqual(["edit\n", base]);
    other.git("update-index", "--assume-unchanged", "a.txt");
    expect(await land({ onto: "other" })).toEqual(refused("cannot fast-forward"));
  });

  test("in a worktree is updated before that worktree commits", async () => {
    const { repo, work, land, logged, filesOn } = project({
      ".gitattributes": "slow filter=slow\n",
    });
    const [begun, go] = ["begun", "go"].map((name) => join(repo.path, ".git", name));
    const smudge = `touch "${begun}"; until [ -e "${go}" ]; do sleep 0.05; done; cat`;
    repo.git("config", "filter.slow.smudge", smudge);
    const parent = repo.worktree("parent");
    work.write({ slow: "s\n" });
    const landing = land({ onto: "parent" });
    await expect.poll(() => existsSync(begun), { timeout: 30_000 }).toBe(true);

    parent.write({ "own.txt": "o\n" });
    const committing = land({ branch: "parent", onto: "parent" }, parent.tree);
    const waiting = expect.poll(() => logged.join(), { timeout: 30_000 }).toContain("waiting");
    await Promise.race([waiting, committing]).finally(() => writeFileSync(go, ""));

    expect(await Promise.all([landing, committing])).toMatchObject([LANDED, LANDED]);
    expect(filesOn("parent")).toEqual([".gitattributes", "own.txt", "slow"]);
  });

  test("keeps the user's own lock files", async () => {
    const { repo, work, land } = project();
    work.write({ "b.txt": "b\n" });
    for (const lock of [".git/index.lock", ".git/refs/heads/main.lock"]) {
      repo.write({ [lock]: "" });
      expect(await land({ onto })).toEqual(refused(lock));
      rmSync(join(repo.path, lock));
    }
    expect(await land({ onto })).toMatchObject(LANDED);
  });

  test("that git was killed in the middle of is finished, with an edit kept", async () => {
    const names = ["1-done", "2-cut", "3-edited", "4-old"];
    const all = (text: string) => Object.fromEntries(names.map((name) => [name, text]));
    const { repo, work, land, script } = project({ ...all("old\n"), "0-gone": "" });
    rmSync(join(work.path, "0-gone"));
    work.commit({ ...all("new\n"), "5/added": "new\n" });
    // git runs the filter as it comes to the second file.
    script(".git/kill", 'rm "$0"; : > 2-cut; echo mine > 3-edited; kill -9 $PPID');
    repo.write({ ".git/info/attributes": "2-cut filter=kill" });
    repo.git("config", "filter.kill.smudge", "if [ -f .git/kill ]; then exec .git/kill; fi; cat");
    expect(await land({ onto })).toMatchObject(LANDED);
    expect(existsSync(join(repo.path, ".git/kill"))).toBe(false);
    expect([...names, "5/added"].map(repo.read)).toEqual([
      "new\n",
      "new\n",
      "mine\n",
      "new\n",
      "new\n",
    ]);
    expect(repo.git("status", "--porcelain")).toBe("M 3-edited");
    expect(readdirSync(join(repo.path, ".git")).filter((it) => /^index/.test(it))).toEqual([
      "index",
    ]);
  });
});

test("a guarded path is refused, even when a merge carries the change there", async () => {
  const { repo, work, land } = project({ "lint.sh": "one\ntwo\nthree\nfour\n" });
  const guardedAmong = (files: readonly string[]) => files.filter((it) => it.startsWith(".husky/"));
  mkdirSync(join(repo.path, ".husky"));
  repo.git("mv", "lint.sh", ".husky/pre-commit");
  const tip = repo.commit();
  work.write({ "lint.sh": "one\ntwo\nthree\nfour\nfive\n" });
  const judge = vi.fn(async () => PASS);
  const result = await land({ onto: "main", guardedAmong, judge }, { confined: true });
  expect(result).toEqual(refused('".husky/pre-commit"'));
  expect([judge.mock.calls, repo.git("rev-parse", "main")]).toEqual([[], tip]);
});

describe("other kinds of repository", () => {
  test("a submodule follows the merge, and its own changes land only once pushed", async () => {
    const { repo, work, land } = project();
    const library = scratchFolder(join(repo.root, "library"));
    repo.git("init", "-q", "-b", "main", library.path);
    library.commit({ "lib.txt": "1\n" });
    repo.git("config", "--global", "protocol.file.allow", "always");
    repo.git("submodule", "add", "-q", library.path, "lib");
    repo.commit();
    work.write({ "b.txt": "b\n" });
    expect(await land({ onto: "main" })).toMatchObject(LANDED);
    expect(work.read("lib/lib.txt")).toBe("1\n");

    const inner = scratchFolder(join(work.path, "lib"));
    inner.write({ "lib.txt": "2\n" });
    expect(await land({ onto: "main" })).toEqual(refused(/"lib" .* has uncommitted changes/));
    const moved = inner.commit();
    expect(await land({ onto: "main" })).toEqual(refused("on none of its remotes"));
    inner.git("push", "-q", "origin", "HEAD:refs/heads/next");
    expect(await land({ onto: "main" }, { confined: true })).toEqual(refused("runs no git inside"));
    expect(await land({ onto: "main" })).toMatchObject(LANDED);
    expect(repo.git("rev-parse", "main:lib")).toBe(moved);
  });

  test("an LFS file lands as a pointer, and reaches the checkout whole", async () => {
    const { repo, work, land } = project();
    repo.git("lfs", "install");
    work.write({ ".gitattributes": "*.bin filter=lfs -text\n", "big.bin": "contents\n" });
    expect(await land({ onto: "main" })).toMatchObject(LANDED);
    expect(repo.git("show", "main:big.bin")).toContain("oid sha256:");
    expect(repo.read("big.bin")).toBe("contents\n");
  });

  test("sparse checkouts stay sparse, and lose no file", async () => {
    const { repo, work, land, filesOn } = project({ "in/a": "a\n", "out/b": "b\n" });
    repo.commit({ "out/c": "c\n" });
    repo.git("sparse-checkout", "set", "out");
    work.git("sparse-checkout", "set", "--sparse-index", "in");
    work.write({ "in/d": "d\n" });
    expect(await land({ onto: "main" })).toMatchObject(LANDED);
    expect(filesOn("main")).toEqual(["in/a", "in/d", "out/b", "out/c"]);
    expect([join(repo.path, "in"), join(work.path, "out")].filter(existsSync)).toEqual([]);
    expect(repo.git("status", "--porcelain") + work.git("status", "--porcelain")).toBe("");
  });

  test("a shallow clone lands, or says how to get the missing history", async () => {
    const { repo, work, land, advance } = project();
    const tip = advance({ "theirs.txt": "" });
    work.write({ "b.txt": "b\n" });
    repo.write({ ".git/shallow": `${tip}\n${repo.git("rev-parse", "main")}\n` });
    expect(await land()).toEqual(refused("git fetch --unshallow"));
    expect(await land({ onto: "main" })).toMatchObject(LANDED);
  });
});
