import { join, sep } from "node:path";
import { nameProblem, recordedPath, type WorktreeState, worktreePath } from "@awf/core/internal";
import { headOf, type Tree } from "@awf/git/internal";
import type { Worktree, WorktreeOptions } from "@awf/workflow";
import type { AttemptWriter } from "../attempt/writer.ts";
import { checkOutWithGit } from "../hosting/git-checkout.ts";
import { checkOptions, misuse } from "../schemas/misuse.ts";
import type { Activity } from "../scopes/activity.ts";

export interface Checkout extends Pick<Worktree, "path" | "branch"> {
  readonly repository: string;
  readonly base: string;
}

/** Makes the checkout unless it is there, and gives what else a commit in it must write. */
export type CheckOut = (checkout: Checkout) => Promise<readonly string[]>;

interface WorktreesDeps {
  readonly writer: AttemptWriter;
  readonly activity: Activity;
}

/** A run's worktrees. Their paths follow from their keys, so a later attempt finds the same ones. */
export class Worktrees {
  readonly #deps: WorktreesDeps;
  readonly #cwd: string;
  readonly #checkOut: CheckOut;
  readonly #writable = new Map<string, readonly string[]>();
  /** git takes locks on the repository, so one at a time. */
  #last: Promise<unknown> = Promise.resolve();

  constructor(deps: WorktreesDeps, cwd: string, checkOut: CheckOut = checkOutWithGit) {
    this.#deps = deps;
    this.#cwd = cwd;
    this.#checkOut = checkOut;
  }

  async open(key: string, options: WorktreeOptions = {}): Promise<Worktree> {
    const { writer, activity } = this.#deps;
    checkOptions("wf.worktree", options, ["base", "branch"]);
    const problem = nameProblem("a worktree's key", key);
    if (problem) throw misuse(problem);

    const { ref } = writer.state;
    const path = join(this.#cwd, ".awf", "worktrees", ref, key);
    const { base = "HEAD", branch = `awf/${ref}/${key}` } = options;
    const made = this.#last.then(() =>
      this.#checkOut({ repository: this.#cwd, path, branch, base }),
    );
    this.#last = made.catch(() => undefined);
    // Like the code around it, this runs again in each attempt, which is not blocked meanwhile.
    this.#writable.set(
      path,
      await activity.during("code", () => activity.during("work", () => made)),
    );
    if (!writer.state.worktrees.has(key)) {
      const isReal = this.#checkOut === checkOutWithGit;
      await writer.submitOrThrow({
        type: "worktree-made",
        ...{ key, branch, path: recordedPath(this.#cwd, path), copied: [] },
        base: isReal ? await activity.during("code", () => headOf(path)) : base,
      });
    }
    return { path, branch, cwd: path };
  }

  /** The recorded worktree that the absolute `folder` is in, even if this attempt has not opened it. */
  containing(folder: string): WorktreeState | undefined {
    return [...this.#deps.writer.state.worktrees.values()].find((worktree) =>
      (folder + sep).startsWith(worktreePath(this.#cwd, worktree) + sep),
    );
  }

  treeOf(worktree: WorktreeState): Tree {
    const path = worktreePath(this.#cwd, worktree);
    return { path, repository: this.#cwd, copied: worktree.copied, confined: false };
  }

  /** What an agent in `folder` must be able to write beyond it. */
  writableFrom(folder: string): readonly string[] {
    for (const [path, writable] of this.#writable) {
      if (folder === path || folder.startsWith(path + sep)) return writable;
    }
    return [];
  }
}
