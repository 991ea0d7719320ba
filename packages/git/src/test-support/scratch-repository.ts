import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished, vi } from "vitest";
import type { Tree } from "../tree.ts";

type Files = Readonly<Record<string, string>>;

/** Only the test's own commands have a name and an address. The code under test has none. */
const IDENTITY = ["-c", "user.name=test", "-c", "user.email=test@example.com"];

export interface ScratchFolder {
  readonly path: string;
  /** Runs git here, and gives what it printed, trimmed. */
  git(...args: string[]): string;
  write(files: Files): void;
  read(file: string): string;
  /** Writes `files`, commits everything, and gives the commit's id. */
  commit(files?: Files, message?: string): string;
}

export interface ScratchRepository extends ScratchFolder {
  /** Holds the repository and the home folder, and is removed after the test. */
  readonly root: string;
  /** Adds a worktree beside the repository, on the new branch `name`. */
  worktree(name: string): ScratchFolder & { readonly tree: Tree };
}

export function scratchFolder(path: string): ScratchFolder {
  const git = (...args: string[]): string =>
    execFileSync("git", [...IDENTITY, ...args], {
      cwd: path,
      encoding: "utf8",
      stdio: "pipe",
    }).trim();
  const write = (files: Files): void => {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(path, name)), { recursive: true });
      writeFileSync(join(path, name), text);
    }
  };
  return {
    path,
    git,
    write,
    read: (file) => readFileSync(join(path, file), "utf8"),
    commit(files = {}, message = "change") {
      write(files);
      git("add", "-A");
      git("commit", "-q", "--allow-empty", "-m", message);
      return git("rev-parse", "HEAD");
    },
  };
}

/**
 * A repository on `main`, with `files` as its first commit, or with no commit for `null`. Until the
 * test ends, this process has a scratch HOME and none of the machine's git configuration.
 */
export function scratchRepository(
  files: Files | null = { "a.txt": "a\n" },
  name = "project",
): ScratchRepository {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "awf-git-")));
  const [path, home] = [join(root, name), join(root, "home")];
  for (const folder of [path, home]) mkdirSync(folder);
  for (const variable of Object.keys(process.env))
    if (/^(GIT_|EMAIL$|XDG_CONFIG_HOME$|AWF_HOME$)/.test(variable)) vi.stubEnv(variable, undefined);
  vi.stubEnv("HOME", home);
  vi.stubEnv("GIT_CONFIG_GLOBAL", join(home, ".gitconfig"));
  vi.stubEnv("GIT_CONFIG_NOSYSTEM", "1");
  vi.stubEnv("GIT_CEILING_DIRECTORIES", dirname(root));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(root, { recursive: true, force: true, maxRetries: 3 });
  });

  const repository = scratchFolder(path);
  repository.git("init", "-q", "-b", "main");
  if (files) repository.commit(files, "first");
  return {
    ...repository,
    root,
    worktree(branch) {
      const folder = join(root, "worktrees", branch);
      repository.git("worktree", "add", "-q", "-b", branch, folder);
      const tree = { path: folder, repository: path, copied: [], confined: false };
      return { ...scratchFolder(folder), tree };
    },
  };
}
