import { createHash } from "node:crypto";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratchFolder, scratchRepository } from "./test-support/scratch-repository.ts";
import { checkoutAround, gitIn, type TreeGit } from "./tree.ts";

const AUTHOR = ["-c", "user.name=test", "-c", "user.email=test@example.com"];

/** A worktree, and a script in it that leaves a marker beside the repository whenever it runs. */
function agentsWorktree(files: Record<string, string> = {}) {
  const repository = scratchRepository({ "a.txt": "1\n2\n3\n4\n5\n", ...files }, "é project");
  const worktree = repository.worktree("work");
  const marker = join(repository.root, "marker");
  const script = (name: string): string => {
    worktree.write({ [name]: `#!/bin/sh\n: > '${marker}'\nexit 1\n` });
    chmodSync(join(worktree.path, name), 0o755);
    return join(worktree.path, name);
  };
  return {
    repository,
    worktree,
    marker,
    script,
    own: worktree.git("rev-parse", "--absolute-git-dir"),
    confined: gitIn({ ...worktree.tree, confined: true }),
    plain: gitIn(worktree.tree),
  };
}

type Scene = ReturnType<typeof agentsWorktree>;

async function commitAll(git: TreeGit): Promise<void> {
  await git(["status", "--porcelain"]);
  await git(["add", "-A"]);
  await git([...AUTHOR, "commit", "-q", "--allow-empty", "-m", "work"]);
}

/** A repository inside the worktree, whose filter runs whenever a git looks at its file. */
function nestRepository({ worktree, script }: Scene): void {
  worktree.write({ "nested/n.txt": "n\n", "nested/.gitattributes": "* filter=own\n" });
  const nested = scratchFolder(join(worktree.path, "nested"));
  nested.git("init", "-q");
  nested.commit();
  worktree.commit({
    ".gitmodules": '[submodule "nested"]\npath = nested\nurl = ./nested\nignore = none\n',
  });
  nested.git("config", "filter.own.clean", script("run.sh"));
  nested.write({ "n.txt": "m\n" });
}

describe("what the agent wrote runs under plain git, and not in a confined tree", () => {
  const cases: Record<string, [(scene: Scene) => unknown, (git: TreeGit) => Promise<unknown>]> = {
    "a hook under a relative core.hooksPath": [
      ({ repository, script }) => {
        repository.git("config", "core.hooksPath", ".hooks");
        script(".hooks/pre-commit");
      },
      commitAll,
    ],
    "a file system monitor in config.worktree": [
      ({ repository, worktree, script }) => {
        repository.git("config", "extensions.worktreeConfig", "true");
        worktree.git("config", "--worktree", "core.fsmonitor", script("run.sh"));
      },
      commitAll,
    ],
    "a filter": [
      ({ repository, worktree, script }) => {
        repository.git("config", "filter.Tidy.clean", "sh run.sh");
        script("run.sh");
        worktree.write({ ".gitattributes": "*.txt filter=Tidy\n", "b.txt": "b\n" });
      },
      commitAll,
    ],
    "a textconv": [
      ({ repository, worktree, script }) => {
        repository.git("config", "diff.text.textconv", "./run.sh");
        script("run.sh");
        worktree.write({ ".gitattributes": "*.txt diff=text\n", "a.txt": "changed\n" });
      },
      async (git) => expect(await git(["diff"])).toContain("+changed"),
    ],
    "a merge driver": [
      ({ repository, worktree, script }) => {
        repository.commit({ "a.txt": "one\n2\n3\n4\n5\n" });
        script("run.sh");
        worktree.commit({ ".gitattributes": "*.txt merge=own\n", "a.txt": "1\n2\n3\n4\nfive\n" });
        repository.git("config", "merge.own.driver", "./run.sh");
      },
      async (git) => {
        await git(["reset", "-q", "--hard", "work@{0}"]);
        await git([...AUTHOR, "merge", "-q", "--no-commit", "main"]);
        expect(await git(["show", ":a.txt"])).toBe("one\n2\n3\n4\nfive");
      },
    ],
    "a nested repository's filter, on add": [nestRepository, (git) => git(["add", "-A"])],
    "a nested repository's filter, on status": [nestRepository, commitAll],
    "a nested repository's filter, on diff": [nestRepository, (git) => git(["diff", "HEAD"])],
  };

  test.for(Object.entries(cases))("%s", async ([, [write, use]]) => {
    const scene = agentsWorktree();
    write(scene);
    await use(scene.confined);
    expect(existsSync(scene.marker)).toBe(false);
    scene.worktree.write({ "c.txt": "c\n" });
    await use(scene.plain).catch(() => undefined);
    expect(existsSync(scene.marker)).toBe(true);
  });

  test("a program named git, with the current folder on PATH", async () => {
    const { worktree, script, marker } = agentsWorktree();
    script("git");
    const env = { ...process.env, PATH: `.:${worktree.path}:${process.env.PATH}` };
    await commitAll(gitIn({ ...worktree.tree, env, confined: true }));
    expect(existsSync(marker)).toBe(false);
    await commitAll(gitIn({ ...worktree.tree, env })).catch(() => undefined);
    expect(existsSync(marker)).toBe(true);
  });
});

describe("a confined tree is refused, and the error names the file", () => {
  const cases: Record<string, [(scene: Scene) => unknown, RegExp]> = {
    "a .git file that leads to a repository of the agent's": [
      ({ worktree }) => {
        worktree.git("init", "-q", "--bare", "own.git");
        worktree.write({ ".git": "gitdir: own.git\n" });
      },
      /work\/\.git does not link to a worktree of .*é project/,
    ],
    "a .git file that leads to another worktree's folder": [
      ({ repository, worktree }) =>
        worktree.write({ ".git": repository.worktree("b").read(".git") }),
      /work\/\.git does not link/,
    ],
    "a repository in place of the .git file": [
      ({ worktree }) => {
        rmSync(join(worktree.path, ".git"));
        worktree.git("init", "-q");
      },
      /work\/\.git does not link/,
    ],
    "a changed commondir": [
      ({ worktree, own }) => {
        worktree.git("init", "-q", "--bare", "own.git");
        writeFileSync(join(own, "commondir"), join(worktree.path, "own.git"));
      },
      /commondir leads away/,
    ],
    "a setting in config.worktree that could run a program": [
      ({ repository, worktree }) => {
        repository.git("config", "extensions.worktreeConfig", "true");
        worktree.git("config", "--worktree", "include.path", "elsewhere");
      },
      /config\.worktree sets "include\.path"/,
    ],
    "a filter whose name hides it from -c": [
      ({ repository, worktree }) => {
        repository.git("config", "extensions.worktreeConfig", "true");
        worktree.git("config", "--worktree", "filter.a=b.clean", "./run.sh");
      },
      /"filter\.a=b\.clean" cannot be turned off/,
    ],
    "a symlink in the worktree's own git folder": [
      ({ own, marker }) => symlinkSync(marker, join(own, "COMMIT_EDITMSG")),
      /COMMIT_EDITMSG is a symlink/,
    ],
    "a symlink among the reflogs": [
      ({ own, marker }) => {
        const log = join(own, "../../logs/refs/heads/work");
        rmSync(log);
        symlinkSync(marker, log);
      },
      /logs\/refs\/heads\/work is a symlink/,
    ],
    "an index that names a file outside the tree": [
      ({ worktree, own }) => {
        worktree.write({ "up/secret": "" });
        worktree.git("add", "-A");
        const index = readFileSync(join(own, "index")).subarray(0, -20);
        index.write("..", index.indexOf("up/secret"));
        const sum = createHash("sha1").update(index).digest();
        writeFileSync(join(own, "index"), Buffer.concat([index, sum]));
      },
      /lists "\.\.\/secret"/,
    ],
  };

  test.for(Object.entries(cases))("%s", async ([, [write, error]]) => {
    const scene = agentsWorktree();
    write(scene);
    await expect(commitAll(scene.confined)).rejects.toThrow(error);
    expect(existsSync(scene.marker)).toBe(false);
  });
});

test("in the user's own checkout, a file that the configuration includes is not trusted", async () => {
  const repository = scratchRepository({ ".gitconfig": "[pull]\nrebase = true\n" });
  repository.git("config", "include.path", "../.gitconfig");
  const { path } = repository;
  const git = gitIn({ path, repository: path, copied: [], confined: true });
  expect(await git(["status", "--porcelain"])).toBe("");

  repository.write({ ".gitconfig": "[core]\nalternateRefsCommand = ./run.sh\n" });
  await expect(git(["status"])).rejects.toThrow('sets "core.alternaterefscommand"');
});

test("the checkout around a confined folder is found past a sandbox's empty .git", async () => {
  const { repository, worktree } = agentsWorktree({ "pkg/b.txt": "" });
  const path = join(worktree.path, "pkg");
  mkdirSync(join(path, ".git"));
  const tree = { ...worktree.tree, confined: true };
  expect(await checkoutAround({ ...tree, path })).toEqual(tree);
  expect(await checkoutAround({ ...tree, path: repository.root })).toBeUndefined();
});

test("a replace ref does not change what a recorded commit holds", async () => {
  const { worktree, confined, plain } = agentsWorktree();
  const recorded = worktree.commit({ "a.txt": "recorded\n" });
  worktree.git("replace", recorded, worktree.commit({ "a.txt": "swapped\n" }, "other"));
  expect(await confined(["show", `${recorded}:a.txt`])).toBe("recorded");
  expect(await plain(["show", `${recorded}:a.txt`])).toBe("swapped");
});

test("a required filter that is turned off stops git, rather than let it store the file as it is", async () => {
  const { repository, worktree, confined } = agentsWorktree();
  repository.git("config", "filter.crypt.clean", "./encrypt.sh");
  repository.git("config", "filter.crypt.required", "true");
  worktree.write({ ".gitattributes": "key filter=crypt\n", key: "plain\n" });
  await expect(confined(["add", "-A"])).rejects.toThrow("clean filter 'crypt' failed");
});

test("git-lfs and a sparse checkout still work, and .lfsconfig names no server for awf", async () => {
  const { repository, worktree, confined } = agentsWorktree({ "out/b.txt": "b\n" });
  repository.git("lfs", "install", "--local", "--skip-repo");
  worktree.git("sparse-checkout", "set", "in");
  worktree.write({
    ".gitattributes": "*.bin filter=lfs -text\n",
    ".lfsconfig": `[lfs]\nurl = file://${repository.root}/agents-choice\n`,
    "in/large.bin": "large\n",
  });
  await commitAll(confined);
  expect(worktree.git("show", "HEAD:in/large.bin")).toContain("oid sha256:");

  rmSync(join(worktree.path, "in"), { recursive: true });
  await confined(["reset", "-q", "--hard"]);
  expect(worktree.read("in/large.bin")).toBe("large\n");
  expect(await confined(["status", "--porcelain"])).toBe("");
  expect(worktree.git("lfs", "env")).toMatch(/^Endpoint=.*agents-choice/m);
  expect(await confined(["lfs", "env"])).not.toMatch(/^Endpoint=.*agents-choice/m);
});
