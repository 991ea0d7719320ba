import type { AttemptCommand } from "@awf/core";
import {
  type AskedTurn,
  RewindPlan,
  type Step,
  type StepIndex,
  undoAssumptions,
} from "@awf/core/internal";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { Activity } from "../scopes/activity.ts";
import type { Branch } from "../scopes/branch.ts";
import type { Blame } from "./blame.ts";
import { explain, type Mismatch } from "./mismatch.ts";
import type { Progress } from "./progress.ts";
import type { Arbiter, Stuck, Waiter } from "./waiter.ts";

/**
 * - `keep`: the recorded result stands.
 * - `redo`: it has been rewound, and the work is done anew.
 * - `fail`: the call throws.
 * - `stand-in`: a preview goes on with a made-up result.
 */
export type Remedy = "keep" | "redo" | "fail" | "stand-in" | "hold";

/**
 * Makes an attempt a preview, which does no work. The attempt fills it with what the code asked
 * for.
 */
export interface Preview {
  /** The preview only collects prompts, so it passes over mismatches and never waits. */
  readonly exploring: boolean;
  readonly asked: AskedTurn[];
  /** The ids of the calls that came at a point which the run had passed. */
  readonly added: string[];
  /**
   * The calls in `added` that count as added only because of a step which comes before their
   * branch.
   */
  readonly unstarted: string[];
  /** The ids of the recorded steps that the code reached later than the record has them. */
  readonly moved: string[];
  mismatch?: Mismatch;
}

export interface PolicyDeps {
  readonly steps: StepIndex;
  readonly progress: Progress;
  readonly writer: AttemptWriter;
  readonly activity: Activity;
  readonly blame: Blame;
  readonly preview?: Preview;
  /** Something has changed that a waiting call may depend on. */
  recheck(): void;
  /** Puts back the files that a rewind has named. A failure ends the attempt. */
  restoreFiles(): Promise<void>;
  /** A preview has got as far as it can. */
  endPreview(): void;
}

/**
 * The base of the policies, which decide what an attempt does where the code and the record
 * disagree.
 */
export abstract class Policy implements Arbiter {
  /** Why the attempt is held. */
  mismatch: Mismatch | undefined;
  /** Whether a stage or an item that failed before must fail again. */
  readonly keepsFailures: boolean = true;
  protected readonly deps: PolicyDeps;
  /**
   * Writes that wait for the code to catch up, because a mismatch would show that they must not be
   * made.
   */
  #unwritten: AttemptCommand[] | undefined = [];
  #adding = 0;

  constructor(deps: PolicyDeps) {
    this.deps = deps;
  }

  get isHeld(): boolean {
    return this.mismatch !== undefined;
  }

  get isAdding(): boolean {
    return this.#adding > 0 && !this.deps.preview;
  }

  /** Whether the operator has asked for the record to follow the code. */
  abstract get adoptsEdits(): boolean;

  /** Called when the code reaches a recorded step, but asks for something different. */
  abstract differs(branch: Branch, mismatch: Mismatch): Promise<Remedy>;

  /** Called when a branch has ended, or left an item out, without reaching `steps`. */
  abstract skipped(steps: readonly Step[], mismatch: Mismatch): Promise<void>;

  /** Called for a new synchronous call, such as `wf.now()`, at a point that the run has passed. */
  abstract addedAtOnce(mismatch: Mismatch & { readonly asked: string }): void;

  protected abstract resolve(
    results: readonly Stuck[],
    workers: readonly Stuck[],
    waited: boolean,
  ): boolean;

  /**
   * Called when the code asks for a turn or a question that has no record with this fingerprint.
   */
  askedAnew(_waiter: Waiter, _fingerprint: string): void {}

  unstick(results: readonly Stuck[], workers: readonly Stuck[], waited: boolean): boolean {
    const failed = workers.find(
      ({ behind }) => behind.error && this.deps.progress.isClaimed(behind),
    );
    if (failed && this.keepsFailures) {
      // The branch once failed with an error that no step records. The code after it was handed
      // that failure, so it must fail again.
      failed.waiter.branch.chain.find(({ owner }) => owner === failed.behind)?.failAgain?.();
      return true;
    }
    // The item whose failure cancelled these branches may still be in slow code of its own.
    const cancelled = [...results, ...workers].every(({ waiter }) => waiter.branch.cancelled);
    return (cancelled && !this.deps.activity.blocked) || this.resolve(results, workers, waited);
  }

  catchUp(): boolean {
    this.flush();
    if (this.deps.preview) this.deps.endPreview();
    return !this.deps.preview;
  }

  /** The workflow's code has returned or thrown. */
  codeEnded(): void {}

  /** Counts an added step as under way, until the returned function is called. */
  adding(): () => void {
    this.#adding++;
    return () => {
      this.#adding--;
      this.deps.recheck();
    };
  }

  /**
   * Writes in the background once the code has caught up. Writes nothing if replay ends in a hold.
   */
  record(fact: AttemptCommand): void {
    if (this.#unwritten) this.#unwritten.push(fact);
    else this.deps.writer.submitInBackground(fact);
  }

  flush(): void {
    if (this.isHeld) return;
    for (const fact of this.#unwritten ?? []) this.deps.writer.submitInBackground(fact);
    this.#unwritten = undefined;
  }

  /** Holds the run. Only the first mismatch is kept. */
  hold(mismatch: Mismatch): "hold" {
    this.mismatch ??= mismatch;
    if (this.deps.preview) this.deps.preview.mismatch = this.mismatch;
    this.deps.recheck();
    return "hold";
  }

  /** Rewinds `step`, and all that the code has yet to reach in `branch` and around it. */
  async redoFrom(branch: Branch, step: Step, mismatch?: Mismatch): Promise<"redo"> {
    const { steps, progress } = this.deps;
    const after = branch.chain
      .flatMap(({ path }) => steps.in(path))
      .filter((later) => !progress.isClaimed(later) && later.attempt < this.deps.writer.attempt);
    const plan = new RewindPlan(steps);
    plan.dropFrom(step, after);
    const why = mismatch ? explain(steps, mismatch) : "The work before it was tried again.";
    await this.rewind(plan, "changed", why);
    return "redo";
  }

  protected get addedUnderWay(): number {
    return this.#adding;
  }

  protected async rewind(
    plan: RewindPlan,
    ...given: Parameters<RewindPlan["toRewind"]>
  ): Promise<void> {
    const { steps, writer } = this.deps;
    const undoing = undoAssumptions(plan, steps, writer.state);
    const rewind = plan.toRewind(...given);
    if (!rewind) return;
    this.flush();
    // If this write fails, the writer has already ended the attempt.
    await writer.submit({ type: "rewound", ...rewind, ...undoing }).catch(() => undefined);
    if (undoing?.restores) await this.deps.restoreFiles().catch(() => undefined);
  }
}
