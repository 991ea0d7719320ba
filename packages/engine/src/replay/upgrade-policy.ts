import { hasResult, isWait, RewindPlan, type Step } from "@awf/core/internal";
import type { Branch } from "../scopes/branch.ts";
import { HoldPolicy } from "./hold-policy.ts";
import type { Mismatch } from "./mismatch.ts";
import type { PolicyDeps, Remedy } from "./policy.ts";
import type { Stuck } from "./waiter.ts";

/**
 * `awf upgrade`: finished results stand, added steps run, and steps that are no longer reached are
 * dropped. Once the code has caught up, the upgrade is over and a mismatch holds the run again.
 */
export class UpgradePolicy extends HoldPolicy {
  /**
   * The number of the last attempt before the upgrade. Steps that later attempts began are the
   * upgrade's own.
   */
  readonly #after: number;
  /** The steps that were overtaken: a later result was handed back first. */
  readonly #overtaken = new Set<Step>();
  #over = false;
  #hasWaited = false;

  constructor(deps: PolicyDeps, after: number) {
    super(deps, false);
    this.#after = after;
  }

  override get adoptsEdits(): boolean {
    return !this.#over;
  }

  override async differs(branch: Branch, mismatch: Mismatch): Promise<Remedy> {
    if (this.#over) return super.differs(branch, mismatch);
    const { kind, step } = mismatch;
    // A wrong pairing can put a misfit or an unfinished turn in the way of the later prompts.
    const inTheWay = kind === "misfit" || (kind === "reworded" && !hasResult(step));
    if (inTheWay && step.kind === "turn" && this.deps.preview?.exploring) return "stand-in";
    if (kind === "misfit") return this.hold(mismatch);
    if (kind === "replaced") await this.#drop([step]);
    return "keep";
  }

  override async skipped(steps: readonly Step[], mismatch: Mismatch): Promise<void> {
    if (this.#over) this.hold(mismatch);
    else if (mismatch.kind === "threw")
      this.hold({ ...mismatch, byAdded: await this.#forget(mismatch.error) });
    else await this.#drop(steps);
  }

  override addedAtOnce(mismatch: Mismatch & { readonly asked: string }): void {
    if (this.#over) this.hold(mismatch);
    else this.deps.preview?.added.push(mismatch.asked);
  }

  override catchUp(): boolean {
    if (this.addedUnderWay > 0) return false;
    this.codeEnded();
    return super.catchUp();
  }

  override codeEnded(): void {
    if (this.#over) return;
    this.#over = true;
    this.record({ type: "upgraded" });
    const { preview, progress } = this.deps;
    for (const step of this.#overtaken) if (progress.isClaimed(step)) preview?.moved.push(step.id);
  }

  protected override resolve(
    results: readonly Stuck[],
    workers: readonly Stuck[],
    waited: boolean,
  ): boolean {
    if (this.#over) return super.resolve(results, workers, waited);
    this.#hasWaited ||= waited;
    if (!this.#hasWaited) return false;
    const [early] = results;
    if (early) {
      this.#overtaken.add(early.behind);
      early.release();
      return true;
    }

    const added = workers.filter((stuck) => this.#isAdded(stuck));
    const refusal = added.flatMap((stuck) => this.#refusal(stuck) ?? []).at(0);
    if (refusal) this.hold(refusal);
    else if (added.length > 0) {
      this.flush();
      for (const stuck of added)
        if (this.#isUnstarted(stuck)) this.deps.preview?.unstarted.push(stuck.waiter.id);
      for (const { release } of added) release(this.deps.preview ? "stand-in" : "added");
    } else if (this.addedUnderWay === 0) {
      // Only unfinished work is left, so the code will never reach the steps that it has not
      // reached by now.
      if (!waited) return false;
      const { progress } = this.deps;
      const left = workers.flatMap(({ waiter }) =>
        waiter.branch.chain.flatMap((branch) => progress.unreached(branch)),
      );
      if (left.length > 0) void this.#drop(left);
      else return super.resolve(results, workers, waited);
    }
    return true;
  }

  #isAdded({ waiter: { step, kind, branch } }: Stuck): boolean {
    const { progress } = this.deps;
    if (step) return step.attempt > this.#after;
    return isWait(kind) ? progress.hasPassed(branch) : kind !== "end";
  }

  /** Whether the call is just the next in an unfinished item or section, with nothing after it. */
  #isUnstarted({ waiter: { branch }, behind }: Stuck): boolean {
    return behind.branch !== branch.path && !this.deps.progress.hasPassed(branch, () => false);
  }

  #refusal({ waiter: { id: asked, kind, name }, behind }: Stuck): Mismatch | undefined {
    if (isWait(kind)) return { kind: "added-wait", step: behind, asked };
    if (kind !== "turn" || this.deps.preview?.exploring) return undefined;
    // An agent does one thing at a time, so the added turn would have to end the unfinished one.
    const step = this.deps.steps
      .all()
      .find((it) => it.kind === kind && it.name === name && !it.end && it.attempt <= this.#after);
    return step && { kind: "busy", step, asked };
  }

  /**
   * Rewinds the added steps that threw `error`, so that the next upgrade runs them again. Returns
   * whether there were any.
   */
  async #forget(error: unknown): Promise<boolean> {
    const { steps, blame } = this.deps;
    const added = blame
      .for(error, "")
      .flatMap((id) => steps.get(id) ?? [])
      .filter(({ attempt }) => attempt > this.#after);
    const plan = new RewindPlan(steps);
    for (const step of added) {
      if (hasResult(step)) plan.drop(step);
      else plan.reopen(step);
    }
    await this.rewind(plan, "upgrade");
    return added.length > 0;
  }

  #drop(steps: readonly Step[]): Promise<void> {
    const plan = new RewindPlan(this.deps.steps);
    for (const step of steps) plan.drop(step);
    return this.rewind(plan, "upgrade");
  }
}
