import { isWait, type Step } from "@awf/core/internal";
import type { Branch } from "../scopes/branch.ts";
import type { Mismatch } from "./mismatch.ts";
import { Policy, type PolicyDeps, type Remedy } from "./policy.ts";
import type { Progress } from "./progress.ts";
import type { Stuck, Waiter } from "./waiter.ts";

/** A wake or a retry: nobody has asked for finished work to be redone, so a mismatch holds the run. */
export class HoldPolicy extends Policy {
  readonly #keepsRewording: boolean;
  /**
   * The reworded turns that kept their results, by branch, agent and old prompt. A later call with
   * the old prompt shows that the turn was not just reworded.
   */
  readonly #kept = new Map<string, Mismatch>();

  /** `keepsRewording` is the workflow's `onChange: "keep"`. */
  constructor(deps: PolicyDeps, keepsRewording: boolean) {
    super(deps);
    this.#keepsRewording = keepsRewording;
    for (const step of deps.steps.all()) {
      if (step.formerly !== undefined)
        this.#kept.set(keyOf(step.branch, step.name, step.formerly), { kind: "mispaired", step });
    }
  }

  get adoptsEdits(): boolean {
    return false;
  }

  async differs(_branch: Branch, mismatch: Mismatch): Promise<Remedy> {
    if (mismatch.kind !== "reworded" || !this.#keepsRewording) return this.hold(mismatch);
    const { step, asked } = mismatch;
    // If a later turn had this prompt, then turns were added, dropped or moved, and not reworded.
    const other = this.deps.steps
      .in(step.branch)
      .some(
        (it) => it.name === step.name && it.fingerprint === asked && this.#isUnpaired(it, step),
      );
    if (other) return this.hold(mismatch);
    this.#kept.set(keyOf(step.branch, step.name, step.fingerprint), mismatch);
    return "keep";
  }

  override askedAnew({ branch, id, name }: Waiter, fingerprint: string): void {
    const kept = this.#kept.get(keyOf(branch.path, name, fingerprint));
    // A call that has a recorded step of its own is just a reworded turn, as when the old prompt is
    // put back.
    if (!kept || (kept.kind === "mispaired" && this.deps.steps.get(id))) return;
    this.hold(kept.step.formerly === fingerprint ? { kind: "mispaired", step: kept.step } : kept);
  }

  async skipped(_steps: readonly Step[], mismatch: Mismatch): Promise<void> {
    this.hold(mismatch);
  }

  addedAtOnce(mismatch: Mismatch): void {
    this.hold(mismatch);
  }

  override catchUp(): boolean {
    const goesOn = super.catchUp();
    if (this.deps.writer.state.woken) this.record({ type: "caught-up" });
    return goesOn;
  }

  protected resolve(
    results: readonly Stuck[],
    workers: readonly Stuck[],
    waited: boolean,
  ): boolean {
    if (!waited) return false;
    const all = [...results, ...workers];
    const stuck = all.find(({ waiter }) => !waiter.branch.cancelled) ?? all[0];
    if (stuck) this.hold(mismatchOf(stuck, results.includes(stuck), this.deps.progress));
    return true;
  }

  #isUnpaired(other: Step, reworded: Step): boolean {
    return other.kind === reworded.kind && other.count > reworded.count;
  }
}

/** Why a call is still stuck, after the code has had time to reach the step in its way. */
export function mismatchOf(
  { waiter, behind: step }: Stuck,
  hasResult: boolean,
  progress: Progress,
): Mismatch {
  const { id: asked, kind } = waiter;
  const { lost } = waiter.branch;
  if (hasResult) return { kind: "moved", step, asked, lost };
  const replacesWait = isWait(kind) && !progress.hasPassed(waiter.branch);
  if (waiter.step || kind === "end" || replacesWait) return { kind: "unreached", step, lost };
  return { kind: isWait(kind) ? "added-wait" : "added", step, asked, lost };
}

function keyOf(...parts: readonly (string | undefined)[]): string {
  return JSON.stringify(parts);
}
