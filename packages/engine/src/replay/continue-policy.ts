import { isWait, RewindPlan, type Step } from "@awf/core/internal";
import type { Branch } from "../scopes/branch.ts";
import { explain, type Mismatch } from "./mismatch.ts";
import { Policy, type Remedy } from "./policy.ts";
import type { Stuck } from "./waiter.ts";

/** `--continue`: a changed turn is redone with all that follows it, and other edits just run. */
export class ContinuePolicy extends Policy {
  override readonly keepsFailures: boolean = false;
  #hasWaited = false;

  get adoptsEdits(): boolean {
    return true;
  }

  async differs(branch: Branch, mismatch: Mismatch): Promise<Remedy> {
    const { step, kind } = mismatch;
    if (kind === "reordered") return "keep";
    if (kind !== "misfit" || step.kind === "turn") return this.redoFrom(branch, step, mismatch);
    if (step.kind !== "race") return "fail";
    const plan = new RewindPlan(this.deps.steps);
    plan.drop(step);
    await this.rewind(plan, "changed", explain(this.deps.steps, mismatch));
    return "redo";
  }

  async skipped(steps: readonly Step[]): Promise<void> {
    const plan = new RewindPlan(this.deps.steps);
    for (const step of steps) plan.excuse(step);
    await this.rewind(plan, "continue");
  }

  addedAtOnce(): void {}

  protected resolve(
    results: readonly Stuck[],
    workers: readonly Stuck[],
    waited: boolean,
  ): boolean {
    const { steps, progress, preview } = this.deps;
    this.#hasWaited ||= waited;
    if (!this.#hasWaited) return false;

    const added = workers.filter(({ waiter }) => !waiter.step && !isWait(waiter.kind));
    if (preview && results.length + added.length > 0) {
      // The changed turns behind an added step can only be found by pretending to run it.
      if (results[0]) results[0].release();
      else for (const { release } of added) release("stand-in");
      return true;
    }
    const plan = new RewindPlan(steps);
    for (const { waiter } of [...results, ...workers]) {
      for (const branch of waiter.branch.chain) {
        for (const step of progress.unreached(branch)) plan.excuse(step);
        if (progress.endedBefore(branch.owner)) plan.reopen(branch.owner);
      }
    }
    void this.rewind(plan, "continue");
    return true;
  }
}
