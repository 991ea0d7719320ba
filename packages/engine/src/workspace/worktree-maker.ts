import { join } from "node:path";
import { AwfError, messageOf } from "@awf/core";
import {
  commandText,
  confinementOf,
  recordedPath,
  type UnfinishedWorktree,
  type WorktreeState,
  worktreePath,
} from "@awf/core/internal";
import { isWithin } from "@awf/files/internal";
import type { WorktreeOptions, WorktreeSetup } from "@awf/workflow";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { RecordedWorktree, WorktreeHost, WorktreeTask } from "../hosting/worktree-host.ts";
import type { Replay } from "../replay/replay.ts";
import type { Activity } from "../scopes/activity.ts";
import type { Scope } from "../scopes/scope.ts";
import type { Commands } from "./commands.ts";
import { outputTail } from "./output-tail.ts";
import type { Worktrees } from "./worktrees.ts";

export interface WorktreeMakerDeps {
  readonly writer: AttemptWriter;
  readonly activity: Activity;
  readonly replay: Pick<Replay, "isBehind">;
  readonly host: WorktreeHost;
  readonly worktrees: Worktrees;
  readonly commands: Pick<Commands, "run">;
  /** The run's working directory. */
  readonly cwd: string;
  /** The folder for new worktrees, in place of the project's `.awf`. */
  readonly root?: string;
}

/** A worktree is gone, and so is its checkpoint. */
export class WorktreeLost extends Error {}

const SHOWN_LINES = 20;
const SHOWN_CHARACTERS = 4000;

/**
 * Makes worktrees. A worktree's folder and git branch are recorded before git creates them. So
 * whatever a killed attempt leaves there is known to be this run's, and to be unfinished.
 */
export class WorktreeMaker {
  readonly #deps: WorktreeMakerDeps;
  /** The tail of a queue. git locks the repository, so worktrees are made one at a time. */
  #last: Promise<unknown> = Promise.resolve();
  #hasLookedForUncommitted = false;

  constructor(deps: WorktreeMakerDeps) {
    this.#deps = deps;
  }

  /** Whether the worktree's checkout exists and is complete. */
  async isThere(scope: Scope, worktree: WorktreeState): Promise<boolean> {
    const { activity, host, worktrees } = this.#deps;
    const task = this.#task(scope, worktree.key);
    const writable = await activity.whileGitRuns(() => host.find(task, this.#describe(worktree)));
    if (writable) worktrees.setWritable(worktree.key, writable);
    return writable !== undefined;
  }

  /**
   * Makes a worktree that the record lacks, or adopts one that awf 0.0.0 made without recording it.
   */
  async make(scope: Scope, key: string, options: WorktreeOptions): Promise<void> {
    const { writer, host, worktrees, cwd } = this.#deps;
    const { base, branch, copy, setup } = options;
    const planned = await this.#queued(scope, async () => {
      const { worktrees: whole, unfinishedWorktrees, beganInFormat1 } = writer.state;
      const others = [...whole.values(), ...unfinishedWorktrees.values()];
      const { adopted, startsAtHead, derivesFrom, ...plan } = await host.plan(
        this.#task(scope, key),
        {
          ...{ base, branch, mayBeUnrecorded: beganInFormat1 === true },
          others: others.map((other) => this.#describe(other)),
          treeAt: (path) => worktrees.treeOf({ path, copied: [] }),
        },
      );
      const worktree = { ...plan, key, path: recordedPath(cwd, plan.path), copied: [] };
      if (derivesFrom !== undefined) await this.#confineLike(derivesFrom, worktree);
      await writer.submitOrThrow({
        type: adopted ? "worktree-made" : "worktree-started",
        ...worktree,
      });
      return adopted ? undefined : { worktree, startsAtHead };
    });
    if (planned) await this.#finish(scope, planned.worktree, { copy, setup }, planned);
  }

  /**
   * Finishes a worktree that was begun, or remakes a deleted one from its last checkpoint. If the
   * checkpoint is gone too, rejects with `WorktreeLost` unless `mayStartAfresh`.
   */
  async remake(
    scope: Scope,
    known: UnfinishedWorktree,
    setup: WorktreeSetup,
    mayStartAfresh: boolean,
  ): Promise<void> {
    const { writer, host, cwd } = this.#deps;
    const { key, branch } = known;
    const wasMade = writer.state.worktrees.has(key) || known.again === true;
    if (await this.isThere(scope, known)) return this.#finish(scope, known, setup);

    const task = this.#task(scope, key);
    const before = worktreePath(cwd, known);
    const { path, start } = await this.#queued(scope, () =>
      host.replan(task, this.#describe(known)),
    );
    const afresh = (wasMade && start !== undefined) || undefined;
    if (afresh && !mayStartAfresh) throw new WorktreeLost();
    const { checkpoint: _checkpoint, restoring: _restoring, ...recorded } = known;
    const worktree = {
      ...recorded,
      path: recordedPath(cwd, path),
      base: afresh && start ? start.base : known.base,
      formerly: path === before ? known.formerly : known.path,
      again: wasMade || undefined,
    };
    if (path !== before) await this.#confineLike(before, worktree);
    const state = await writer.submitOrThrow({ type: "worktree-started", ...worktree, afresh });
    await this.#finish(scope, state.unfinishedWorktrees.get(key) ?? worktree, setup);
    if (!wasMade) return;
    const how = afresh
      ? `had no checkpoint here, so it starts again from ${branch}, without its uncommitted work`
      : "has been restored from its last checkpoint";
    const gone = path === before ? "was gone" : `is now in ${path}`;
    await writer.submitOrThrow({
      type: "log",
      message: `The worktree ${key} ${gone}, and ${how}.`,
    });
  }

  /**
   * Call before `commit` is merged into `worktree`. Confines the worktree, and returns true, if the
   * commit has a sandboxed agent's work.
   */
  async confineFor(scope: Scope, worktree: WorktreeState, commit: string): Promise<boolean> {
    const { writer, host } = this.#deps;
    if (this.#describe(worktree).tree.confined) return false;
    const others = [...writer.state.worktrees.values()].map((other) => this.#describe(other));
    const source = await host.sourceOf?.(this.#task(scope, worktree.key), commit, others);
    if (source !== undefined) await this.#confineLike(source, worktree);
    return source !== undefined;
  }

  /** Each part is idempotent. `fresh` is given on the first try. */
  async #finish(
    scope: Scope,
    worktree: UnfinishedWorktree,
    { copy = [], setup = [] }: WorktreeSetup,
    fresh?: { readonly startsAtHead?: boolean },
  ): Promise<void> {
    const { writer, activity, host } = this.#deps;
    const { key, path, branch, base, cwd } = worktree;
    const task = this.#task(scope, key);
    await this.#queued(scope, () => host.checkOut(task, this.#describe(worktree), !fresh));
    const copied = await activity.whileGitRuns(() =>
      host.copy(task, this.#describe(worktree), copy),
    );
    const record = { key, path, branch, base, cwd, copied };
    if (fresh?.startsAtHead) await this.#warnOfUncommitted(task, this.#describe(record));
    await this.isThere(scope, record);

    if (setup.length > 0 && host.runsSetup(key)) {
      // Record the copied files first. If the set-up fails, the next try and `awf prune` must still
      // know which files are copies.
      if (copied.length > worktree.copied.length)
        await writer.submitOrThrow({ type: "worktree-started", ...record, again: worktree.again });
      await this.#setUp(scope, join(worktreePath(this.#deps.cwd, record), cwd ?? ""), setup);
    }
    await writer.submitOrThrow({ type: "worktree-made", ...record, copy, setup });
  }

  async #setUp(scope: Scope, cwd: string, command: NonNullable<WorktreeSetup["setup"]>) {
    const { activity, replay, commands } = this.#deps;
    const run = () => commands.run(scope, { purpose: "setup", command, cwd });
    // Counted as work, or else replay would give up on the recorded steps that come after this
    // call.
    const ran = await (replay.isBehind(scope.branch) ? activity.during("work", run) : run());
    if (ran.ok) return;
    const how = ran.reason ?? `exited with ${ran.exitCode}`;
    const end = outputTail(ran.output, SHOWN_LINES, SHOWN_CHARACTERS);
    throw new AwfError(
      "worktree-failed",
      `its setup, \`${commandText(command)}\`, ${how} in ${cwd}. Fix the cause there, or change \`setup\`, and the next attempt runs it again.${end && `\n${end}`}`,
    );
  }

  async #warnOfUncommitted(task: WorktreeTask, recorded: RecordedWorktree): Promise<void> {
    const { writer, activity, host } = this.#deps;
    if (this.#hasLookedForUncommitted) return;
    this.#hasLookedForUncommitted = true;
    const files = await activity.whileGitRuns(() => host.uncommitted(task, recorded));
    if (files === undefined) return;
    const message = `A worktree starts from the last commit, so it lacks your uncommitted changes: ${files}.`;
    await writer.submitOrThrow({ type: "log", message });
  }

  /** What a sandboxed agent wrote in `source` must not run outside its sandbox in `worktree` either. */
  async #confineLike(source: string, worktree: WorktreeState): Promise<void> {
    const { writer, cwd } = this.#deps;
    const confined = confinementOf(writer.state, source, cwd);
    if (!confined) return;
    const agentsOwn = worktreePath(cwd, { path: confined.cwd });
    const isInside = isWithin(agentsOwn, source);
    await writer.submitOrThrow({
      type: "folder-confined",
      ...confined,
      folder: worktree.path,
      cwd: isInside ? worktree.path + agentsOwn.slice(source.length) : worktree.path,
    });
  }

  #queued<Value>(scope: Scope, work: () => Promise<Value>): Promise<Value> {
    const done = this.#last.then(() => {
      scope.signal.throwIfAborted();
      return work();
    });
    this.#last = done.catch(() => undefined);
    return this.#deps.activity.whileGitRuns(() => done);
  }

  #task({ signal }: Scope, key: string): WorktreeTask {
    const { writer, worktrees, cwd: project, root } = this.#deps;
    const note = worktrees.noteFor(key);
    const isProjectConfined = confinementOf(writer.state, project, project) !== undefined;
    return { key, ref: writer.state.ref, project, isProjectConfined, root, signal, note };
  }

  #describe(worktree: UnfinishedWorktree): RecordedWorktree {
    const { worktrees, cwd } = this.#deps;
    const formerly = worktree.formerly && worktreePath(cwd, { path: worktree.formerly });
    return { ...worktree, tree: worktrees.treeOf(worktree), formerly };
  }
}

/** Finishes the sentence "The worktree … could not be made:". */
export function describeWorktreeError(error: unknown): string {
  return error instanceof AwfError ? error.message : messageOf(error).replace(/\.?$/, ".");
}
