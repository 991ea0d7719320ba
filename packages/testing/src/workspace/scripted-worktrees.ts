import { mkdirSync } from "node:fs";
import type { CheckOut } from "@awf/engine";
import {
  checkBranchName,
  checkedOutError,
  checkOptions,
  plainWorktrees,
  type WorktreeHost,
} from "@awf/engine/internal";
import { layOut } from "../test-folder.ts";
import type { OptionSpec, Scripted, ScriptOption } from "./script-option.ts";

/** What a script in `worktree` receives: the worktree that is being made. */
export interface WorktreeCall {
  /** The worktree's key. */
  readonly key: string;
  /** The absolute path of the worktree's folder. */
  readonly path: string;
  /** The worktree's branch. */
  readonly branch: string;
}

/** What a script in `worktree` gives. */
export interface WorktreeOutcome {
  /**
   * Files to write into the worktree, by relative path. They replace any of the test's own `files`.
   */
  readonly files?: Readonly<Record<string, string>>;
  /** Makes `wf.worktree` throw with this reason, as when a setup fails. */
  readonly error?: string;
}

/** Plays one try at making a worktree. */
export type WorktreeScript = Scripted<WorktreeCall, WorktreeOutcome>;

export const WORKTREE: OptionSpec = {
  option: "worktree",
  noun: "worktree",
  example: '{ files: { "a.txt": "" } }',
};

const emptyFolder: CheckOut = async ({ path }) => {
  mkdirSync(path, { recursive: true });
  return [];
};

/**
 * A worktree with a script is a plain folder. With `real`, git makes a worktree that has no script.
 */
export function scriptedWorktrees(
  scripts: ScriptOption<WorktreeCall, WorktreeOutcome>,
  real: WorktreeHost | undefined,
  checkOut: CheckOut = emptyFolder,
): WorktreeHost {
  const plain = plainWorktrees(checkOut);
  const hostOf = (key: string): WorktreeHost => (real && !scripts.has(key) ? real : plain);

  return {
    gitEnv: real?.gitEnv,
    unrecorded: (project, ref) => real?.unrecorded(project, ref) ?? [],
    runsSetup: (key) => hostOf(key).runsSetup(key),
    async plan(task, wish) {
      const host = hostOf(task.key);
      const { branch, others } = wish;
      if (host === plain && branch !== undefined) {
        checkBranchName(
          branch,
          others.map((other) => other.branch),
        );
        const holder = others.find((other) => other.branch === branch);
        if (holder) throw checkedOutError(branch, holder.tree.path);
      }
      return host.plan(task, wish);
    },
    find: (task, site) => hostOf(task.key).find(task, site),
    replan: (task, site) => hostOf(task.key).replan(task, site),
    copy: (task, site, patterns) => hostOf(task.key).copy(task, site, patterns),
    uncommitted: (task, site) => hostOf(task.key).uncommitted(task, site),
    sourceOf: async (task, commit, others) => hostOf(task.key).sourceOf?.(task, commit, others),
    async checkOut(task, site, resumed) {
      const { key } = task;
      if (!scripts.has(key)) return hostOf(key).checkOut(task, site, resumed);
      await plain.find(task, site);
      const { path } = site.tree;
      const error = await scripts.play(key, { key, path, branch: site.branch }, (outcome) => {
        checkOptions("its script's result", outcome, ["files", "error"]);
        layOut(path, outcome.files);
        return outcome.error;
      });
      if (error !== undefined) throw new Error(error);
    },
  };
}
