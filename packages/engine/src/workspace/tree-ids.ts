import type { Tree } from "@awf/git/internal";
import type { CheckpointHost } from "../hosting/checkpoint-host.ts";
import type { Activity } from "../scopes/activity.ts";
import type { Confinement } from "./confinement.ts";
import type { Worktrees } from "./worktrees.ts";

interface TreeIdsDeps {
  readonly activity: Activity;
  readonly host: Pick<CheckpointHost, "treeId" | "changedPaths">;
  readonly worktrees: Pick<Worktrees, "containing" | "treeOf">;
  readonly confinement: Pick<Confinement, "of">;
  /** The run's working directory. */
  readonly cwd: string;
}

/** Tells whether the files of a checkout have changed, by git's tree ids. Records nothing. */
export class TreeIds {
  readonly #deps: TreeIdsDeps;

  constructor(deps: TreeIdsDeps) {
    this.#deps = deps;
  }

  /** The id of the current files, in any checkout. Returns nothing outside a checkout. */
  async of(folder: string): Promise<string | undefined> {
    const { activity, host } = this.#deps;
    return activity.whileGitRuns(() => host.treeId(this.#checkoutAt(folder)));
  }

  /** The files that differ between two ids that `of` gave for this folder. */
  async changedBetween(folder: string, from: string, to: string): Promise<string[]> {
    const { activity, host } = this.#deps;
    return activity.whileGitRuns(() => host.changedPaths(this.#checkoutAt(folder), from, to));
  }

  #checkoutAt(path: string): Tree {
    const { worktrees, confinement, cwd } = this.#deps;
    const worktree = worktrees.containing(path);
    if (worktree) return worktrees.treeOf(worktree);
    return { path, repository: cwd, copied: [], confined: confinement.of(path) !== undefined };
  }
}
