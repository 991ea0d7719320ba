import {
  confinementOf,
  type WorktreeRecord,
  type WorktreeState,
  worktreePath,
} from "@awf/core/internal";
import { isWithin } from "@awf/files/internal";
import type { Note, Tree } from "@awf/git/internal";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { CheckpointTarget } from "../hosting/checkpoint-host.ts";
import type { WorktreeHost } from "../hosting/worktree-host.ts";

interface WorktreesDeps {
  readonly writer: AttemptWriter;
  readonly host: Pick<WorktreeHost, "gitEnv">;
  /** The run's working directory. */
  readonly cwd: string;
}

/** Looks up the run's complete worktrees, whether or not this attempt's code has opened them. */
export class Worktrees {
  readonly #deps: WorktreesDeps;
  readonly #writable = new Map<string, readonly string[]>();

  constructor(deps: WorktreesDeps) {
    this.#deps = deps;
  }

  /** The worktree that contains `folder`, an absolute path. */
  containing(folder: string): WorktreeState | undefined {
    const { writer, cwd } = this.#deps;
    return [...writer.state.worktrees.values()].find((worktree) =>
      isWithin(folder, worktreePath(cwd, worktree)),
    );
  }

  /**
   * The folder of the worktree whose git branch `revision` names, as `work` and `refs/heads/work~2`
   * do.
   */
  folderOnBranch(revision: string | undefined): string | undefined {
    const { writer, cwd } = this.#deps;
    const branch = revision?.replace(/^(refs\/)?heads\//, "").replace(/([~^]|@\{).*/s, "");
    const worktree = [...writer.state.worktrees.values()].find((it) => it.branch === branch);
    return worktree && worktreePath(cwd, worktree);
  }

  treeOf(worktree: Pick<WorktreeRecord, "path" | "copied">): Tree {
    const { writer, host, cwd } = this.#deps;
    const path = worktreePath(cwd, worktree);
    const confined = confinementOf(writer.state, path, cwd) !== undefined;
    return { path, repository: cwd, copied: worktree.copied, confined, env: host.gitEnv?.() };
  }

  checkpointTargetOf(worktree: WorktreeState): CheckpointTarget {
    const { ref, createdAt } = this.#deps.writer.state;
    return { tree: this.treeOf(worktree), branch: worktree.branch, run: { ref, createdAt } };
  }

  /** Gives git a way to write a line about the worktree in the run's log. */
  noteFor(key: string): Note {
    const { writer } = this.#deps;
    return (message) =>
      writer.submitInBackground({ type: "log", message: `The worktree ${key}: ${message}.` });
  }

  /** The folders outside its worktree that an agent in `folder` must be able to write. */
  writableFrom(folder: string): readonly string[] {
    return this.#writable.get(this.containing(folder)?.key ?? "") ?? [];
  }

  setWritable(key: string, folders: readonly string[]): void {
    this.#writable.set(key, folders);
  }
}
