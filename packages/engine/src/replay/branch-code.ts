import type { Confirmations, Step } from "@awf/core/internal";
import type { Gate } from "../assumptions/gate.ts";
import type { Branch } from "../scopes/branch.ts";
import type { Scope } from "../scopes/scope.ts";
import { untilAborted } from "../scopes/signals.ts";
import type { Mismatch } from "./mismatch.ts";
import type { Policy } from "./policy.ts";
import type { Progress } from "./progress.ts";
import type { Sequencer } from "./sequencer.ts";
import { lostClassOf, restoreError } from "./thrown.ts";

type Outcome<Value> = { value: Value } | { error: unknown };

interface BranchCodeDeps {
  readonly gate: Gate;
  readonly runScope: Scope;
  readonly progress: Progress;
  readonly policy: Policy;
  readonly sequencer: Sequencer;
  readonly isPreview: boolean;
  readonly confirmations: Pick<Confirmations, "anyIn">;
  onClose(id: string): void;
}

/** Runs the code of the top level, a stage or an item, and checks that it reached its steps. */
export class BranchCode {
  readonly #deps: BranchCodeDeps;
  readonly #closing: (() => void)[] = [];

  constructor(deps: BranchCodeDeps) {
    this.#deps = deps;
  }

  async run<Value>(scope: Scope, code: () => Value | PromiseLike<Value>): Promise<Value> {
    const { progress, policy, sequencer, gate, confirmations } = this.#deps;
    const { branch } = scope;
    gate.enter(scope);
    if (this.#deps.isPreview) await scope.call(() => this.haltPreview(scope));
    let outcome = await new Promise<Outcome<Value>>((resolve) => {
      branch.failAgain = () =>
        resolve(this.#recordedFailure(branch) ?? new Promise(() => undefined));
      (async () => code())().then(
        (value) => resolve({ value }),
        (error) => resolve({ error }),
      );
    });
    if (!scope.end) {
      // After a `break` from the event loop, the code is still in the branch of its last pass.
      if (scope.branch !== branch) await this.leave(scope, outcome, scope.branch);
      await this.leave(scope, outcome, branch);
      if (policy.isHeld && !branch.inEffect) await scope.call(() => untilAborted(scope.signal));
      if (!branch.parent) policy.codeEnded();
      if ("value" in outcome) outcome = this.#recordedFailure(branch) ?? outcome;
    }
    // An end that had to wait for a confirmation is new work, even once the confirmation is in the
    // record.
    const hasWaited =
      branch.parent && confirmations.anyIn(branch.path) && !progress.endedBefore(branch.owner);
    if (!scope.end && (hasWaited || gate.holdsEnd(scope)))
      await scope.call(() => this.#untilConfirmed(scope));
    if ("error" in outcome) throw outcome.error;
    // A call that the code did not await still gets to start, as it would in a first attempt.
    const waiting = sequencer.workers.some((waiter) => waiter.branch === scope.branch);
    if (!scope.end && (!branch.parent || (waiting && !progress.ahead(branch)))) {
      await scope.call(async () => {
        await sequencer.work({ branch: scope.branch, id: "", kind: "end" }, scope);
      });
    }
    return outcome.value;
  }

  /** Call when the code leaves `branch`. Reports any recorded steps that the code did not reach. */
  async leave(scope: Scope, outcome: object, branch: Branch = scope.branch): Promise<void> {
    const { progress, policy } = this.#deps;
    const steps = branch.cancelled ? [] : progress.unreached(branch);
    const { owner } = branch;
    const returnedBefore = progress.endedBefore(owner) && !owner.error && !branch.cancelled;
    const step = steps[0] ?? ("error" in outcome && returnedBefore ? owner : undefined);
    if (step) {
      const mismatch: Mismatch =
        "error" in outcome
          ? {
              kind: "threw",
              step,
              error: outcome.error,
              lost: lostClassOf(outcome.error) ?? branch.lost,
            }
          : { kind: "unreached", step, lost: branch.lost };
      await policy.skipped(steps, mismatch);
    }
  }

  /**
   * Stops a preview at the end of the record. The code beyond may have side effects outside any
   * step.
   */
  async haltPreview(scope: Scope, after?: Step): Promise<void> {
    const { branch } = scope;
    const { progress, sequencer, isPreview } = this.#deps;
    if (!isPreview || !progress.isAtEnd(branch, after)) return;
    await sequencer.work({ branch, id: "", kind: "end", anywhere: true }, scope);
    await untilAborted(scope.signal);
  }

  /**
   * Notes that no more calls will be made inside this stage or item. The top level's id is empty.
   */
  close(id: string, around: Scope): void {
    this.#deps.progress.leave(id);
    // An attempt that is ending deals with the open questions itself. So does a rewind.
    if (!around.isRewound && !this.#deps.runScope.end) this.#deps.onClose(id);
    for (const resolve of this.#closing.splice(0)) resolve();
  }

  /** Resolves at the next `close`, after which `Replay.isComing` may have another answer. */
  whenOneCloses(): Promise<void> {
    return new Promise((resolve) => this.#closing.push(resolve));
  }

  /** A preview stops here, because the code beyond has never run. */
  async #untilConfirmed(scope: Scope): Promise<void> {
    const { sequencer, gate } = this.#deps;
    const end = { branch: scope.branch, id: "", kind: "end", anywhere: true } as const;
    await sequencer.work(end, scope);
    await gate.pass(scope);
  }

  /**
   * A stage or an item that failed before must fail again, because the code after it has already
   * been handed that failure.
   */
  #recordedFailure({ owner }: Branch): { error: unknown } | undefined {
    const { progress, policy } = this.#deps;
    return policy.keepsFailures && progress.endedBefore(owner) && owner.error
      ? { error: restoreError(owner.error) }
      : undefined;
  }
}
