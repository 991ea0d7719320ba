import { execFileSync } from "node:child_process";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { scratchFolder, scratchRepository } from "../test-support/scratch-repository.ts";
import type { Tree } from "../tree.ts";
import { changedFiles } from "./diff.ts";
import { removeCheckpoints } from "./refs.ts";
import { hasCheckpoint, restoreCheckpoint } from "./restore.ts";
import { type SavedCheckpoint, type SaveOptions, saveCheckpoint } from "./save.ts";
import { snapshotAround } from "./snapshot.ts";

/** Root reads any file, so a name stands in for the mode. */
vi.mock("node:fs", async (original) => {
  const fs = await original<typeof import("node:fs")>();
  const accessSync: typeof fs.accessSync = (path, mode) => {
    if (!String(path).endsWith("unreadable.txt")) return fs.accessSync(path, mode);
    throw Object.assign(new Error("permission denied"), { code: "EACCES" });
  };
  return { ...fs, accessSync };
});

const RUN = { ref: "flow/r1", createdAt: 1 };
const FILES = { "a.txt": "a\n", "dir/b.txt": "b\n", ".gitignore": "*.log\n" };

function setUp(files: Record<string, string> = FILES, own: Partial<Tree> = {}) {
  const repository = scratchRepository(files);
  const work = repository.worktree("topic");
  const tree = { ...work.tree, ...own };
  const cache = join(repository.root, "cache");
  const options = { run: RUN, branch: "topic", cache };
  const save = (more?: Partial<SaveOptions>) => saveCheckpoint(tree, { ...options, ...more });
  const namesIn = (id: string) => repository.git("ls-tree", "-r", "--name-only", id).split("\n");
  const saved = async (file: string) => repository.git("show", `${(await save()).commit}:${file}`);
  const gitFolder = work.git("rev-parse", "--absolute-git-dir");
  return { repository, work, tree, cache, options, save, namesIn, saved, gitFolder };
}

describe("saving", () => {
  test.for([false, true])(
    "takes untracked files, and changes nothing else (confined: %s)",
    async (confined) => {
      const { repository, work, save, namesIn, gitFolder } = setUp(FILES, {
        copied: [".env", "é.env"],
        confined,
      });
      work.write({ "a.txt": "staged\n" });
      work.git("add", "a.txt");
      work.write({ "a.txt": "later\n", "new.txt": "", "x.log": "", ".env": "", "é.env": "" });
      work.git("add", ".env");
      rmSync(join(work.path, "dir"), { recursive: true });
      const hook = `#!/bin/sh\ntouch '${repository.root}/ran'\nexit 1\n`;
      for (const name of ["reference-transaction", "post-index-change", "pre-commit", "monitor"])
        writeFileSync(join(repository.path, ".git/hooks", name), hook, { mode: 0o755 });
      const monitor = join(repository.path, ".git/hooks/monitor");
      const settings = {
        "commit.gpgSign": "true",
        "gpg.program": monitor,
        "user.useConfigOnly": "true",
        "core.fsmonitor": monitor,
      };
      for (const setting of Object.entries(settings)) repository.git("config", ...setting);
      const others = () => [
        readFileSync(join(gitFolder, "index")),
        repository.git("branch", "-av"),
        repository.git("stash", "list"),
      ];
      const before = others();

      const { commit, head, ref } = await save();

      expect(namesIn(commit)).toEqual([".gitignore", "a.txt", "new.txt"]);
      expect(repository.git("show", `${ref}:a.txt`)).toBe("later");
      expect(repository.git("rev-parse", "topic", `${commit}^`)).toBe(`${head}\n${head}`);
      expect(others()).toEqual(before);
      expect(existsSync(join(repository.root, "ran"))).toBe(false);
    },
  );

  test("makes no new checkpoint until a file or the branch changes", async () => {
    const { repository, work, save } = setUp();
    const previous = await save();
    expect(await save({ previous })).toEqual(previous);
    expect(repository.git("for-each-ref", "--format=%(refname)", "refs/awf")).toBe(previous.ref);
    const head = work.commit();
    expect(await save({ previous })).toMatchObject({ tree: previous.tree, head });
  });

  test("sees a change that a snapshot has since put in the cache, which keeps one index", async () => {
    const { work, tree, cache, save, namesIn } = setUp();
    const previous = await save();
    work.write({ "new.txt": "new" });
    await snapshotAround(tree, { cache });
    expect(namesIn((await save({ previous })).commit)).toContain("new.txt");
    expect(readdirSync(cache)).toHaveLength(1);
  });

  test("agrees with `git add --all` through a series of changes", async () => {
    const { repository, work, save, gitFolder } = setUp();
    const at = (name: string) => join(work.path, name);
    const replace = (name: string, make: () => void) => () => {
      rmSync(at(name), { recursive: true });
      make();
    };
    const changes = [
      () =>
        work.write({ "-rf": "", ":(glob)*": "", 'new\nline "q"': "", "tab\t\\é": "", "out/x": "" }),
      () => writeFileSync(Buffer.concat([Buffer.from(at("latin-")), Buffer.from([0xe9])]), "x"),
      () =>
        work.write({ ".gitignore": "*.log\nout\na.txt\n", "a.txt": "tracked, though ignored\n" }),
      () => [work.write({ "forced.log": "" }), work.git("add", "-f", "forced.log")],
      () => work.git("rm", "-q", "--cached", "a.txt"),
      () => chmodSync(at("dir/b.txt"), 0o755),
      replace("dir", () => symlinkSync("out", at("dir"))),
      replace("dir", () => work.write({ dir: "now a file" })),
      replace("dir", () => work.write({ "dir/b.txt/deep": "" })),
    ];
    const env = { ...process.env, GIT_INDEX_FILE: join(repository.root, "oracle") };
    for (const change of changes) {
      change();
      writeFileSync(env.GIT_INDEX_FILE, readFileSync(join(gitFolder, "index")));
      const oracle = execFileSync("sh", ["-c", "git add -A && git write-tree"], {
        cwd: work.path,
        env,
      });
      expect((await save()).tree, String(change)).toBe(String(oracle).trim());
    }
  });

  test("sees an edit that keeps the size and the time", async () => {
    const { repository, work, cache, saved } = setUp();
    repository.git("config", "core.trustctime", "false");
    const edit = (text: string) => {
      work.write({ "a.txt": text });
      utimesSync(join(work.path, "a.txt"), 1e9, 1e9);
    };
    edit("1");
    expect(await saved("a.txt")).toBe("1");
    // As if the save and the next edit had both come within that second.
    for (const index of readdirSync(cache)) utimesSync(join(cache, index), 1e9, 1e9);
    edit("2");
    expect(await saved("a.txt")).toBe("2");
  });

  test.for(["--assume-unchanged", "--skip-worktree"])(
    "sees an edit that %s hides",
    async (mark) => {
      const { work, saved } = setUp();
      work.git("update-index", mark, "a.txt");
      work.write({ "a.txt": "hidden" });
      expect(await saved("a.txt")).toBe("hidden");
    },
  );

  test("leaves out a repository inside, a pipe and an unreadable file", async () => {
    const { work, save, namesIn } = setUp();
    work.git("init", "-q", "empty");
    work.write({ "empty/x": "", "unreadable.txt": "", "new.txt": "" });
    rmSync(join(work.path, "a.txt"));
    execFileSync("mkfifo", [join(work.path, "a.txt")]);
    const { commit, unreadable } = await save();
    expect(namesIn(commit)).toEqual([".gitignore", "dir/b.txt", "new.txt"]);
    expect(unreadable).toEqual(["unreadable.txt"]);
  });

  test.for([false, true])(
    "takes a submodule as its commit, checked out or not (confined: %s)",
    async (confined) => {
      const { repository, work, save } = setUp(FILES, { confined });
      work.git("init", "-q", "sub");
      const sub = scratchFolder(join(work.path, "sub"));
      const first = sub.commit({ x: "1" });
      work.commit();
      const second = sub.commit({ x: "2" });
      const pinned = async () => repository.git("rev-parse", `${(await save()).tree}:sub`);
      expect(await pinned()).toBe(second);
      rmSync(sub.path, { recursive: true });
      mkdirSync(sub.path);
      rmSync(join(repository.root, "cache"), { recursive: true });
      expect(await pinned()).toBe(first);
    },
  );

  test("keeps checkpoints through gc, off the remote, and apart from another run's", async () => {
    const { repository, work, tree, save } = setUp();
    const runs = [RUN, { ...RUN, createdAt: 2 }, { ref: "a..b@/x.lock", createdAt: 1 }];
    const saved: SavedCheckpoint[] = [];
    for (const run of [RUN, ...runs]) {
      work.write({ "a.txt": `${saved.length}` });
      saved.push(await save({ run }));
    }
    repository.git("init", "-q", "--bare", "../remote");
    repository.git("push", "-q", "--all", "../remote");
    expect(repository.git("ls-remote", "../remote")).not.toContain("awf");
    const kept = (all: typeof saved) => {
      repository.git("gc", "-q", "--prune=now");
      return Promise.all(all.map((checkpoint) => hasCheckpoint(tree, checkpoint)));
    };
    expect(await kept(saved)).toEqual([true, true, true, true]);

    repository.git("symbolic-ref", `${saved[0]?.ref}x`, "refs/heads/main");
    await removeCheckpoints(RUN, { cwd: repository.path });
    expect(await kept(saved)).toEqual([false, false, true, true]);
    expect(repository.git("branch", "--list", "main")).toContain("main");
  });

  test("recovers from a damaged cache, and from one whose objects are gone", async () => {
    const { repository, work, tree, cache, saved } = setUp();
    work.write({ "new.txt": "new" });
    utimesSync(join(work.path, "new.txt"), 1e9, 1e9);
    await snapshotAround(tree, { cache });
    repository.git("gc", "-q", "--prune=now");
    expect(await saved("new.txt")).toBe("new");
    for (const index of readdirSync(cache)) writeFileSync(join(cache, index), "junk");
    expect(await saved("new.txt")).toBe("new");
  });

  test("works twice at once, and beside the locks of a killed git", async () => {
    const { repository, work, save, gitFolder } = setUp();
    const first = await save();
    for (const lock of [join(gitFolder, "index"), join(repository.path, ".git", first.ref)])
      writeFileSync(`${lock}.lock`, "");
    expect((await save()).tree).toBe(first.tree);
    work.write({ "new.txt": "" });
    const [one, other] = await Promise.all([save(), save()]);
    expect(one.tree).toBe(other.tree);
    expect(one.tree).not.toBe(first.tree);
  });

  test("never takes the repository around a folder that has lost its .git", async () => {
    const { repository, options } = setUp();
    const tree = {
      path: join(repository.path, "dir"),
      repository: repository.path,
      copied: [],
      confined: false,
    };
    await expect(saveCheckpoint(tree, options)).rejects.toThrow("is no longer a git checkout");
    expect((await snapshotAround(tree))?.tree).toBe(repository.git("rev-parse", "HEAD^{tree}"));
    expect(await snapshotAround({ ...tree, path: repository.root })).toBeUndefined();
  });
});

describe("restoring", () => {
  test.for([false, true])(
    "puts back files and branch, and spares the ignored and copied (confined: %s)",
    async (confined) => {
      const { repository, work, tree, options, save, gitFolder } = setUp(FILES, {
        copied: [".env"],
        confined,
      });
      work.write({ "a.txt": "edited\n", "kept.txt": "kept", ".env": "secret" });
      utimesSync(join(work.path, "kept.txt"), 1e9, 1e9);
      const checkpoint = await save();
      const status = work.git("status", "--short", "--branch");
      rmSync(join(work.path, "dir"), { recursive: true });
      work.commit({ "a.txt": "later\n", "added/deep.txt": "", dir: "a file" });
      work.write({ "untracked.txt": "", "x.log": "log" });
      work.git("update-ref", checkpoint.ref, "HEAD");
      for (const lock of [join(gitFolder, "index"), join(repository.path, ".git/refs/heads/topic")])
        writeFileSync(`${lock}.lock`, "");

      await restoreCheckpoint(tree, checkpoint, options);

      expect(work.git("status", "--short", "--branch")).toBe(status);
      expect(await save()).toMatchObject({ tree: checkpoint.tree, head: checkpoint.head });
      expect([work.read(".env"), work.read("x.log")]).toEqual(["secret", "log"]);
      expect(existsSync(join(work.path, "added"))).toBe(false);
      expect(statSync(join(work.path, "kept.txt")).mtimeMs).toBe(1e12);
    },
  );

  test.for([
    ["merge", "main"],
    ["rebase", "main"],
    ["cherry-pick", "main"],
    ["switch", "--detach", "main"],
    ["switch", "-c", "other", "main"],
    ["switch", "--orphan", "other"],
  ])("saves and undoes what is left by git %s %s", async (command) => {
    const { repository, work, tree, options, save } = setUp();
    const main = repository.commit({ "a.txt": "theirs\n" });
    const head = work.commit({ "a.txt": "ours\n" });
    const checkpoint = await save();
    const status = work.git("status");
    if (command[0] === "switch") work.git(...command);
    else expect(() => work.git(...command)).toThrow();
    work.write({ "new.txt": "new" });

    const left = await save();
    expect(left.head).toBe(head);
    expect(repository.git("show", `${left.commit}:new.txt`)).toBe("new");
    await restoreCheckpoint(tree, checkpoint, options);

    expect(work.git("status")).toBe(status);
    expect(repository.git("rev-parse", "main", "topic")).toBe(`${main}\n${head}`);
  });

  test.for([false, true])(
    "no file's name is taken for an option, a pattern or a revision (confined: %s)",
    async (confined) => {
      const names = ["--", "--force", "--index-output=x", "-rf", ":(exclude)a.txt", "*", "HEAD"];
      names.push("topic", "$(touch ran)", 'new\nline "é"', " space ");
      const all = (text: string) => Object.fromEntries(names.map((name) => [name, text]));
      const { repository, work, tree, options, save } = setUp(FILES, { confined });
      const empty = await save();
      work.write(all("first"));
      const first = await save();
      const range = { repository: repository.path, from: empty.commit, to: first.commit };
      expect((await changedFiles(range)).map(({ path }) => path)).toEqual(names.toSorted());

      work.commit(all("second"));
      await restoreCheckpoint(tree, first, options);
      expect(names.map(work.read)).toEqual(names.map(() => "first"));
      await restoreCheckpoint(tree, empty, options);
      expect(readdirSync(work.path).sort()).toEqual([".git", ".gitignore", "a.txt", "dir"]);
    },
  );

  test.for([false, true])(
    "moves aside what is in the way and in no checkpoint (confined: %s)",
    async (confined) => {
      const files = { "é/out": "", clone: "", "cache/a": "", plain: "" };
      const { work, tree, options, save } = setUp(FILES, { confined });
      work.write(files);
      const checkpoint = await save();
      for (const name of ["é", "clone", "cache", "plain"])
        rmSync(join(work.path, name), { recursive: true });
      const unsaved = { "é/out/deep/x.log": "ignored", "clone/work": "nested", cache: "a file" };
      work.write({ ...unsaved, ".gitignore": "*.log\ncache\n", "plain/saved": "" });
      work.git("init", "-q", "clone");
      const replacing = await save({ restoring: checkpoint.commit });

      const note = vi.fn();
      await restoreCheckpoint(tree, checkpoint, { ...options, replacing, note });
      await restoreCheckpoint(tree, checkpoint, { ...options, replacing, note });

      expect((await save()).tree).toBe(checkpoint.tree);
      const aside = `${work.path}+old`;
      expect(readdirSync(aside).sort()).toEqual(["cache", "clone", "é"]);
      for (const [name, text] of Object.entries(unsaved))
        expect(readFileSync(join(aside, name), "utf8")).toBe(text);
      expect(existsSync(join(aside, "clone/.git/HEAD"))).toBe(true);
      expect(note.mock.calls).toEqual([[expect.stringContaining(`${aside}: cache, clone, é/out`)]]);
    },
  );

  test("done again, it still spares what only the replaced .gitignore ignored", async () => {
    const { work, tree, options, save } = setUp();
    const checkpoint = await save();
    work.write({ ".gitignore": "data\n", data: "never saved" });
    const replacing = await save();
    await restoreCheckpoint(tree, checkpoint, { ...options, replacing });
    await restoreCheckpoint(tree, checkpoint, { ...options, replacing });
    expect([work.read(".gitignore"), work.read("data")]).toEqual(["*.log\n", "never saved"]);
  });

  test.for(["--sparse-index", "--no-sparse-index"])(
    "a sparse checkout loses no file, and stays sparse (%s)",
    async (kind) => {
      const { work, tree, options, save, namesIn } = setUp();
      work.git("sparse-checkout", "set", "--cone", kind, "other");
      work.write({ "other/c.txt": "c" });
      const checkpoint = await save();
      expect(namesIn(checkpoint.tree)).toEqual([".gitignore", "a.txt", "dir/b.txt", "other/c.txt"]);
      work.commit({ "other/c.txt": "later", "other/d.txt": "" });
      await restoreCheckpoint(tree, checkpoint, options);
      expect(work.git("status", "--short", "-uall")).toBe("?? other/c.txt");
      expect([work.read("other/c.txt"), existsSync(join(work.path, "dir"))]).toEqual(["c", false]);
    },
  );

  test("an LFS file is saved as its pointer, and comes back whole", async () => {
    const { repository, work, tree, options, save } = setUp({
      ".gitattributes": "*.bin filter=lfs\n",
    });
    repository.git("lfs", "install", "--local");
    work.write({ "big.bin": "first" });
    const checkpoint = await save();
    expect(repository.git("show", `${checkpoint.tree}:big.bin`)).toContain("oid sha256:");
    work.write({ "big.bin": "second" });
    await restoreCheckpoint(tree, checkpoint, options);
    expect(work.read("big.bin")).toBe("first");
  });

  test("takes only ids, and touches nothing for a checkpoint that is gone", async () => {
    const { work, tree, options, save } = setUp();
    const checkpoint = await save();
    work.write({ "a.txt": "mine" });
    const restore = (commit: string) => restoreCheckpoint(tree, { ...checkpoint, commit }, options);
    await expect(restore(checkpoint.ref)).rejects.toThrow("is not the id of a git object");
    await expect(restore("1".repeat(40))).rejects.toThrow("no longer has the checkpoint");
    expect(work.read("a.txt")).toBe("mine");
  });
});
