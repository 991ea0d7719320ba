import { join } from "node:path";
import { AwfError, type Hold } from "@awf/core";
import {
  nameProblem,
  qualify,
  type StepIndex,
  type UnfinishedWorktree,
  worktreePath,
} from "@awf/core/internal";
import type { Worktree, WorktreeOptions, WorktreeSetup } from "@awf/workflow";
import type { Gate } from "../assumptions/gate.ts";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { WorktreeHost } from "../hosting/worktree-host.ts";
import { misuse } from "../schemas/misuse.ts";
import type { Scope } from "../scopes/scope.ts";
import { unlessAborted } from "../scopes/signals.ts";
import type { Checkpoints } from "./checkpoints.ts";
import { CHECKPOINT_LOST } from "./restores.ts";
import { describeWorktreeError, WorktreeLost, type WorktreeMaker } from "./worktree-maker.ts";
import { checkWorktreeOptions } from "./worktree-options.ts";
import type { Worktrees } from "./worktrees.ts";

interface WorktreeOpenerDeps {
  readonly writer: AttemptWriter;
  readonly steps: Pick<StepIndex, "all" | "committed">;
  readonly host: Pick<WorktreeHost, "unrecorded">;
  readonly maker: WorktreeMaker;
  readonly gate: Pick<Gate, "pass">;
  readonly worktrees: Pick<Worktrees, "folderOnBranch">;
  readonly checkpoints: Pick<Checkpoints, "opened">;
  /** The run's working directory. */
  readonly cwd: string;
  readonly defaults: WorktreeSetup;
  /** The operator has retried a run that was held for a lost worktree. */
  readonly replacesLost: boolean;
  /** Ends the attempt as held. */
  hold(fault: Pick<Hold, "code" | "why">, reason: string): void;
}

const LOST = "is gone, and the repository has no checkpoint of it";

/**
 * Whether retrying a run with this hold means that the operator accepts the loss of a worktree's
 * work.
 */
export function isHeldForLostWorktree(hold: Hold | undefined): boolean {
  return hold?.code === "worktree" && [LOST, CHECKPOINT_LOST].some((it) => hold.why.includes(it));
}

/**
 * `wf.worktree`. Gives the code a complete worktree, whatever has happened to it since the last
 * attempt.
 */
export class WorktreeOpener {
  readonly #deps: WorktreeOpenerDeps;
  /** The latest call for each key, which the next call for that key waits for. */
  readonly #calls = new Map<string, Promise<unknown>>();

  constructor(deps: WorktreeOpenerDeps) {
    this.#deps = deps;
  }

  /** `child` is the key of the child workflow that asks for the worktree. */
  async open(
    scope: Scope,
    child: string | undefined,
    name: string,
    options: WorktreeOptions = {},
  ): Promise<Worktree> {
    const { writer, checkpoints, gate, worktrees, cwd, defaults } = this.#deps;
    checkWorktreeOptions(options);
    const problem = nameProblem("a worktree's key", name);
    if (problem) throw misuse(problem);
    const key = qualify(child, name);
    // The base may be a commit of assumed work, and a restore cannot go back beyond a worktree's
    // base.
    const mayStartFromGuess = options.base !== undefined || options.branch !== undefined;
    if (mayStartFromGuess && !this.#known(key)) {
      const folder = worktrees.folderOnBranch(options.base);
      if (writer.state.assumptions || folder) await gate.pass(scope, { kind: "lasting", folder });
    }

    const { copy = defaults.copy, setup = defaults.setup } = options;
    const earlier = this.#calls.get(key) ?? Promise.resolve();
    const opened = unlessAborted(scope.signal, earlier).then(() =>
      this.#ensureWorktree(scope, key, { ...options, copy, setup }),
    );
    this.#calls.set(key, Promise.allSettled([earlier, opened]));
    const worktree = await opened;
    await checkpoints.opened(key, scope.branch.path);

    const path = worktreePath(cwd, worktree);
    // awf 0.0.0 gave back the name that it was given, which recorded prompts may hold.
    const branch = (writer.state.beganInFormat1 && options.branch) || worktree.branch;
    return { path, branch, cwd: join(path, worktree.cwd ?? "") };
  }

  /**
   * Call before the workflow's code runs. A finished stage or step returns its worktree's path
   * without opening the worktree again. So a deleted worktree is restored now if a recorded result
   * names it. Any other is restored when the code asks for it.
   */
  async recover(scope: Scope): Promise<void> {
    const { writer, host, maker, checkpoints, cwd } = this.#deps;
    const unrecorded = writer.state.beganInFormat1 ? host.unrecorded(cwd, writer.state.ref) : [];
    const adoptable = unrecorded.filter((key) => !nameProblem("a key", key) && !this.#known(key));
    // Errors are ignored here. If the code later asks for that worktree, it gets the error then.
    for (const key of adoptable) await maker.make(scope, key, { setup: [] }).catch(() => undefined);

    const { worktrees, unfinishedWorktrees } = writer.state;
    const gone = [...unfinishedWorktrees.values()].filter(({ again }) => again);
    for (const worktree of worktrees.values())
      if (!(await maker.isThere(scope, worktree).catch(() => false))) gone.push(worktree);
    const results = gone.length > 0 ? this.#recordedResults() : "";
    const needed = gone.filter((it) => it.restoring || names(results, it));
    await Promise.allSettled(needed.map((it) => this.#ensureWorktree(scope, it.key, it)));
    scope.signal.throwIfAborted();

    for (const key of [...adoptable, ...needed.map((it) => it.key)])
      if (!writer.state.worktrees.get(key)?.checkpoint) await checkpoints.opened(key, "");
  }

  /**
   * If a new worktree cannot be made, the code gets the error. If a worktree with the run's work
   * cannot be restored, the run is held.
   */
  async #ensureWorktree(scope: Scope, key: string, options: WorktreeOptions) {
    const { writer, maker, replacesLost } = this.#deps;
    // Each worker has its own repository, so a run that moves to another worker has no checkpoints
    // there.
    const mayStartAfresh = replacesLost || writer.state.start?.launch.remote !== undefined;
    try {
      scope.signal.throwIfAborted();
      if (!this.#known(key)) await maker.make(scope, key, options);
      const made = writer.state.worktrees.get(key);
      if (made && (await maker.isThere(scope, made))) return made;
      const known = this.#known(key);
      if (known) await maker.remake(scope, known, options, mayStartAfresh);
      const remade = writer.state.worktrees.get(key);
      if (!remade) throw new Error("it is not in the record");
      return remade;
    } catch (error) {
      scope.signal.throwIfAborted();
      const known = this.#known(key);
      if (known && (known.again || writer.state.worktrees.has(key))) this.#hold(known, error);
      scope.signal.throwIfAborted();
      const message = `The worktree ${key} could not be made: ${describeWorktreeError(error)}`;
      throw new AwfError("worktree-failed", message, { cause: error });
    }
  }

  #hold(worktree: UnfinishedWorktree, error: unknown): void {
    const { key, branch } = worktree;
    const path = worktreePath(this.#deps.cwd, worktree);
    const whole =
      error instanceof WorktreeLost
        ? `The worktree ${path} ${LOST}. Put the folder back, or retry the run to go on from the branch ${branch}, without the work that was not committed.`
        : `The worktree ${key} could not be restored: ${describeWorktreeError(error)}`;
    // `why` leaves out a command's output, because the user is notified of every `why` that differs
    // from the last.
    const [why = whole, ...output] = whole.split("\n");
    const reason = [`held, because the worktree ${key} cannot be restored`, ...output].join("\n");
    this.#deps.hold({ code: "worktree", why }, reason);
  }

  #known(key: string): UnfinishedWorktree | undefined {
    const { worktrees, unfinishedWorktrees } = this.#deps.writer.state;
    return worktrees.get(key) ?? unfinishedWorktrees.get(key);
  }

  #recordedResults(): string {
    const { steps } = this.#deps;
    return JSON.stringify([...steps.all(), ...steps.committed.values()].map(({ value }) => value));
  }
}

/**
 * Whether `text` mentions the worktree. Matches the end of its path, which also appears in a
 * relative path, and differs from its git branch's name.
 */
function names(text: string, { path }: UnfinishedWorktree): boolean {
  const end = path.split("/").slice(-4).join("/");
  const [, ...rests] = text.split(end);
  return rests.some((rest) => !/^\.?[\w@+-]/.test(rest));
}
