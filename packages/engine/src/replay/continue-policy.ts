import { isWait, RewindPlan, type Step } from "@awf/core/internal";
import type { Branch } from "../scopes/branch.ts";
import { mismatchOf } from "./hold-policy.ts";
import { explain, type Mismatch } from "./mismatch.ts";
import { Policy, type PolicyDeps, type Remedy } from "./policy.ts";
import type { Stuck, Waiter } from "./waiter.ts";

/**
 * `--continue`: a changed turn is redone with all that follows it, and other edits just run. An
 * item that is rewound during the attempt replays the current code, so a mismatch there holds the
 * run.
 */
export class ContinuePolicy extends Policy {
  override readonly keepsFailures: boolean = false;
  /** The turns that an upgrade kept as reworded without seeing the code after them. */
  readonly #guessed: readonly Step[];
  #hasWaited = false;

  constructor(deps: PolicyDeps) {
    super(deps);
    this.#guessed = deps.steps.all().filter(({ formerly }) => formerly !== undefined);
  }

  get adoptsEdits(): boolean {
    return true;
  }

  async differs(branch: Branch, mismatch: Mismatch): Promise<Remedy> {
    const { step, kind } = mismatch;
    if (this.deps.progress.isKept(step)) return this.hold(mismatch);
    if (kind === "reordered") return "keep";
    if (kind !== "misfit" || step.kind === "turn") return this.redoFrom(branch, step, mismatch);
    if (step.kind !== "race") return "fail";
    const plan = new RewindPlan(this.deps.steps);
    plan.drop(step);
    await this.rewind(plan, "changed", explain(this.deps.steps, mismatch));
    return "redo";
  }

  /** A turn's old prompt is paid for again only after a hold has warned the operator. */
  override askedAnew({ branch, id, name }: Waiter, fingerprint: string): void {
    const { steps } = this.deps;
    const step = this.#guessed.find(
      (it) => it.formerly === fingerprint && it.branch === branch.path && it.name === name,
    );
    if (!step || steps.get(step.id) !== step || steps.get(id)) return;
    const mismatch = { kind: "mispaired", step } as const;
    if (!steps.holds.has(explain(steps, mismatch))) this.hold(mismatch);
  }

  async skipped(steps: readonly Step[], mismatch: Mismatch): Promise<void> {
    if (this.deps.progress.isKept(mismatch.step)) return void this.hold(mismatch);
    const plan = new RewindPlan(this.deps.steps);
    for (const step of steps) plan.makeOptional(step);
    await this.rewind(plan, "continue");
  }

  addedAtOnce(mismatch: Mismatch): void {
    if (this.deps.progress.isKept(mismatch.step)) this.hold(mismatch);
  }

  protected resolve(
    results: readonly Stuck[],
    workers: readonly Stuck[],
    waited: boolean,
  ): boolean {
    const { steps, progress, preview } = this.deps;
    const kept = [...results, ...workers].find(({ behind }) => progress.isKept(behind));
    if (kept) {
      if (waited) this.hold(mismatchOf(kept, results.includes(kept), progress));
      return waited;
    }
    this.#hasWaited ||= waited;
    if (!this.#hasWaited) return false;

    const added = workers.filter(({ waiter }) => !waiter.step && !isWait(waiter.kind));
    if (preview && results.length + added.length > 0) {
      // The changed turns after an added step can only be found by pretending to run that step.
      if (results[0]) results[0].release();
      else for (const { release } of added) release("stand-in");
      return true;
    }
    const plan = new RewindPlan(steps);
    for (const { waiter } of [...results, ...workers]) {
      for (const branch of waiter.branch.chain) {
        for (const step of progress.unreached(branch)) plan.makeOptional(step);
        if (progress.endedBefore(branch.owner)) plan.reopen(branch.owner);
      }
    }
    void this.rewind(plan, "continue");
    return true;
  }
}
