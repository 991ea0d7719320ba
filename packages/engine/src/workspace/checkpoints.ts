import { messageOf } from "@awf/core";
import { type Checkpoint, firstFew, parseStepId, type WorktreeHistory } from "@awf/core/internal";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { CheckpointHost } from "../hosting/checkpoint-host.ts";
import type { Activity } from "../scopes/activity.ts";
import type { Worktrees } from "./worktrees.ts";

/** The work that a checkpoint follows. */
export interface SavedAfter {
  readonly step?: string;
  readonly agent?: string;
  readonly turn?: string;
}

interface CheckpointsDeps {
  readonly writer: AttemptWriter;
  readonly activity: Activity;
  readonly host: CheckpointHost;
  readonly history: WorktreeHistory;
  readonly worktrees: Pick<Worktrees, "containing" | "checkpointTargetOf">;
}

/**
 * Saves the run's worktrees before and after each piece of work. A save never rejects, and its
 * entry comes before whatever the caller writes next. So save first, and then record the work's
 * end.
 */
export class Checkpoints {
  readonly #deps: CheckpointsDeps;
  /**
   * Each worktree's latest save. Saves are queued so that the record has them in the order in which
   * they were taken.
   */
  readonly #queues = new Map<string, Promise<unknown>>();
  /** For each worktree, the workflow branch for which this attempt last saved it. */
  readonly #lastBranch = new Map<string, string>();
  /** For each worktree, the workflow branches that have opened it in this attempt. */
  readonly #openers = new Map<string, Set<string>>();
  /** The worktrees whose latest save did not succeed. */
  readonly #unsaved = new Set<string>();
  readonly #warnings = new Set<string>();

  constructor(deps: CheckpointsDeps) {
    this.#deps = deps;
  }

  /**
   * Notes that the branch at `path` has opened the worktree, and saves a new worktree's first
   * checkpoint.
   */
  async opened(key: string, path: string): Promise<void> {
    this.#openers.set(key, (this.#openers.get(key) ?? new Set<string>()).add(reachOf(path)));
    if (this.#deps.writer.state.worktrees.get(key)?.checkpoint) return;
    this.#lastBranch.set(key, path);
    await this.#save(key, { openedIn: path });
    await this.#queues.get(key);
  }

  /** The key of the worktree that contains `folder`, unless the host saves no checkpoints. */
  keyOf(folder: string): string | undefined {
    return this.#deps.host.saves ? this.#deps.worktrees.containing(folder)?.key : undefined;
  }

  /**
   * Saves what a person, or code outside any step, has changed, so that those changes are not
   * attributed to the work that follows. With `step`, skips the save if the last one was for the
   * same branch.
   */
  async saveBefore(folder: string, step?: string): Promise<void> {
    const key = this.keyOf(folder);
    if (key !== undefined) await this.#saveBefore(key, step);
  }

  /** Does nothing outside a worktree. */
  async save(folder: string, after: SavedAfter = {}): Promise<void> {
    const key = this.keyOf(folder);
    if (key !== undefined) await this.#save(key, after);
  }

  /**
   * Saves the worktree, and returns the checkpoint once it is recorded. Returns nothing if the save
   * fails.
   */
  async saveNow(key: string): Promise<Checkpoint | undefined> {
    await this.#saveBefore(key, undefined);
    await this.#queues.get(key);
    if (this.#unsaved.has(key)) return undefined;
    return this.#deps.writer.state.worktrees.get(key)?.checkpoint;
  }

  /**
   * Saves around a `wf.step`. A step has no folder, so this saves each worktree that was opened by
   * the step's item or by the code around that item.
   */
  aroundStep(step: string, work: () => unknown): unknown {
    return this.#deps.host.saves ? this.#aroundStep(step, this.#inReachOf(step), work) : work();
  }

  /**
   * Saves the files of work that an earlier attempt was killed in. That work's result may already
   * have been accepted.
   */
  async saveCutOffWork(): Promise<void> {
    const { history } = this.#deps;
    const unsaved = history.worktrees.filter((key) => history.hasUnsavedWork(key));
    for (const key of unsaved) await this.#save(key, {});
  }

  async #aroundStep(step: string, inReach: string[], work: () => unknown): Promise<unknown> {
    const { writer } = this.#deps;
    if (inReach.length > 0) await Promise.all(inReach.map((key) => this.#saveBefore(key, step)));
    const worktrees = inReach.filter((key) => writer.state.worktrees.get(key)?.checkpoint);
    if (worktrees.length > 0) await writer.submitOrThrow({ type: "step-started", step, worktrees });
    try {
      return await work();
    } finally {
      // Looked up again, because the step may have opened a worktree itself.
      const now = this.#inReachOf(step);
      if (now.length > 0) await Promise.all(now.map((key) => this.#save(key, { step })));
    }
  }

  #inReachOf(step: string): string[] {
    const { writer, history } = this.#deps;
    return [...writer.state.worktrees.keys()].filter((key) => {
      // A finished stage may have opened the worktree, and a replay does not run that stage's code.
      const opener = history.openerOf(key);
      const recorded = opener === undefined ? [] : [reachOf(opener)];
      return [...recorded, ...(this.#openers.get(key) ?? [])].some((it) => step.startsWith(it));
    });
  }

  async #saveBefore(key: string, step: string | undefined): Promise<void> {
    const branch = step === undefined ? undefined : parseStepId(step).branch;
    if (branch !== undefined && this.#lastBranch.get(key) === branch) return;
    if (branch === undefined) this.#lastBranch.delete(key);
    else this.#lastBranch.set(key, branch);
    await this.#save(key, {});
  }

  #save(key: string, about: SavedAfter & { readonly openedIn?: string }): Promise<void> {
    const { writer, activity, host, worktrees } = this.#deps;
    if (!host.saves) return Promise.resolve();
    const earlier = this.#queues.get(key);
    let written: Promise<unknown> | undefined;
    const saved = activity
      .whileGitRuns(async () => {
        await earlier;
        const worktree = writer.state.worktrees.get(key);
        if (!worktree) return;
        const files = await host.save(worktrees.checkpointTargetOf(worktree), worktree.checkpoint);
        if (!files) return void this.#unsaved.add(key);
        this.#unsaved.delete(key);
        const { commit, tree, head, unreadable } = files;
        if (unreadable.length > 0)
          this.#warn(
            `The checkpoint of ${key} leaves out what cannot be read: ${firstFew(unreadable, 3)}`,
          );
        if (commit === worktree.checkpoint?.commit) return;
        // Not awaited, so that this entry and the entry for the work's end can share one sync.
        written = writer.submit({
          type: "checkpoint-saved",
          worktree: key,
          ...about,
          commit,
          tree,
          head,
        });
        written = written.catch(() => undefined);
      })
      .catch((error) => {
        this.#unsaved.add(key);
        this.#warn(`No checkpoint of ${key} could be saved: ${messageOf(error)}`);
      });
    this.#queues.set(
      key,
      saved.then(() => written),
    );
    return saved;
  }

  #warn(message: string): void {
    if (this.#warnings.has(message)) return;
    this.#warnings.add(message);
    this.#deps.writer.submitInBackground({ type: "log", message });
  }
}

/**
 * The path of the innermost item or event-loop pass around a branch. Stages are skipped, because
 * later stages use a stage's worktrees.
 */
function reachOf(path: string): string {
  return /^(.*\]\/|batch#\d+\/)?/.exec(path)?.[0] ?? "";
}
