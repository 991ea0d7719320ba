import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join, resolve, sep } from "node:path";
import { promisify } from "node:util";
import { AwfError, messageOf, nameProblem } from "@awf/core";
import type { Worktree, WorktreeOptions } from "@awf/workflow";
import type { AttemptParts } from "./attempt-parts.ts";
import { checkOptions, misuse } from "./misuse.ts";

export interface Checkout extends Worktree {
  readonly repository: string;
  readonly base: string;
}

/** Makes the checkout unless it is there, and gives what else a commit in it must write. */
export type CheckOut = (checkout: Checkout) => Promise<readonly string[]>;

/** A run's worktrees. Their paths follow from their keys, so a later attempt finds the same ones. */
export class Worktrees {
  readonly #parts: AttemptParts;
  readonly #cwd: string;
  readonly #checkOut: CheckOut;
  readonly #writable = new Map<string, readonly string[]>();
  /** git takes locks on the repository, so one at a time. */
  #last: Promise<unknown> = Promise.resolve();

  constructor(parts: AttemptParts, cwd: string, checkOut: CheckOut = checkOutWithGit) {
    this.#parts = parts;
    this.#cwd = cwd;
    this.#checkOut = checkOut;
  }

  async open(key: string, options: WorktreeOptions = {}): Promise<Worktree> {
    const { ledger, activity } = this.#parts;
    checkOptions("wf.worktree", options, ["base", "branch"]);
    const problem = nameProblem("a worktree's key", key);
    if (problem) throw misuse(problem);

    const { ref } = ledger.state;
    const path = join(this.#cwd, ".awf", "worktrees", ref, key);
    const { base = "HEAD", branch = `awf/${ref}/${key}` } = options;
    const made = this.#last.then(() =>
      this.#checkOut({ repository: this.#cwd, path, branch, base }),
    );
    this.#last = made.catch(() => undefined);
    // Like the code around it, this runs again in each attempt, which is not blocked meanwhile.
    this.#writable.set(path, await activity.during("code", () => made));
    return { path, branch };
  }

  /** What an agent in `folder` must be able to write beyond it. */
  writableFrom(folder: string): readonly string[] {
    for (const [path, writable] of this.#writable) {
      if (folder === path || folder.startsWith(path + sep)) return writable;
    }
    return [];
  }
}

async function checkOutWithGit({ repository, path, branch, base }: Checkout): Promise<string[]> {
  const git = async (...args: string[]): Promise<string> =>
    (await promisify(execFile)("git", args, { cwd: repository })).stdout.trim();
  try {
    const common = resolve(repository, await git("rev-parse", "--git-common-dir"));
    if (!existsSync(join(path, ".git"))) {
      await mkdir(dirname(path), { recursive: true });
      await writeFile(join(repository, ".awf", ".gitignore"), "*\n");
      // A worktree whose folder was deleted would still hold its branch.
      await git("worktree", "prune");
      if (await git("for-each-ref", `refs/heads/${branch}`))
        await git("worktree", "add", "--", path, branch);
      else await git("worktree", "add", "--no-track", "-b", branch, "--", path, base);
    }
    const own = await git("-C", path, "rev-parse", "--absolute-git-dir");
    // Not the hooks or the config, which would run an agent's commands as the user.
    return [own, ...["objects", "refs", "logs"].map((name) => join(common, name))];
  } catch (error) {
    const cause =
      (error as { stderr?: string }).stderr?.trim().split("\n").at(-1) || messageOf(error);
    throw new AwfError(
      "worktree-failed",
      `The worktree for ${branch} could not be made: ${cause}. It needs git, and a repository at ${repository} that has ${base}.`,
    );
  }
}
