import {
  hasResult,
  isChecked,
  isImmediate,
  isSetAside,
  pairList,
  pairSetAside,
  rankOf,
  type Step,
  type StepIndex,
  type StepKind,
} from "@awf/core/internal";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { Branch } from "../scopes/branch.ts";
import type { Policy } from "./policy.ts";
import type { Progress } from "./progress.ts";

interface StepMatcherDeps {
  readonly steps: StepIndex;
  readonly writer: AttemptWriter;
  readonly progress: Progress;
  readonly policy: Policy;
  /** Whether the workflow's code still has the function that a `parallel` recorded. */
  stillHas(code: string): boolean;
  onHanded(): void;
}

/**
 * Matches each call with its recorded step. If an edit or a rewind has changed a step's id or its
 * order, this records the change.
 */
export class StepMatcher {
  /** The position of the latest recorded result that the code was handed. */
  position = 0;

  readonly #deps: StepMatcherDeps;
  readonly #hasOptionalLists: boolean;
  /** The set-aside turns as they were when the attempt began, which is what its dry run saw. */
  readonly #setAside: readonly Step[];
  /** The write that gives a turn another id, while that write is under way. */
  #moving: Promise<unknown> | undefined;

  constructor(deps: StepMatcherDeps) {
    const { steps } = deps;
    this.#deps = deps;
    this.#hasOptionalLists = steps.all().some((it) => it.kind === "parallel" && it.optional);
    this.#setAside = [...steps.optionalTurns].filter((turn) => isSetAside(steps, turn));
  }

  /** The write that `findTurn` has begun, until it has finished. */
  get moving(): Promise<unknown> | undefined {
    return this.#moving;
  }

  /** The only place where a call finds its recorded step. */
  claim(branch: Branch, id: string, kind: StepKind): Step | undefined {
    const step = this.#deps.steps.get(id);
    if (step?.kind !== kind) return undefined;
    // Makes `Progress` fix the branch's expected order now, before any of its steps is moved.
    this.#deps.progress.firstUnreached(branch);
    this.#deps.progress.claim(step);
    return step;
  }

  /**
   * Notes that the code has been handed `step`. If that is out of the recorded order, as it can be
   * after an edit, records the new order. Returns whether this was the first time.
   */
  hand(branch: Branch, step: Step, replaced = false): boolean {
    if (!this.#deps.progress.hand(step)) return false;
    this.#deps.onHanded();
    const own = step.branch === branch.path && !branch.inEffect && !branch.cancelled;
    if (isChecked(step.kind)) branch.lost = undefined;
    if (!own || replaced || step.withScope) return true;
    const rank = rankOf(step);
    const checked = isChecked(step.kind);
    if (checked ? step.optional || rank < branch.rank : branch.rank === Infinity) {
      this.#deps.policy.record({ type: "step-kept", step: step.id, moved: true });
      branch.markNewWork();
    } else if (hasResult(step) && !isImmediate(step.kind)) branch.rank = rank;
    if (hasResult(step)) this.position = Math.max(this.position, rank);
    return true;
  }

  /** Moves the record of this `parallel` to `id`, if a rewind or an edit has left it under another. */
  findList(id: string, asked: { label?: string; code: string }): Promise<unknown> | undefined {
    const { adoptsEdits } = this.#deps.policy;
    if (!adoptsEdits && !this.#hasOptionalLists) return undefined;
    const mayMove = (step: Step): boolean =>
      step.attempt < this.#deps.writer.attempt &&
      !this.#deps.progress.isClaimed(step) &&
      (adoptsEdits || step.optional === true);
    const as = pairList(this.#deps.steps, id, asked, mayMove, this.#deps.stillHas);
    if (as === undefined) return undefined;
    return this.#deps.writer.submitOrThrow({ type: "step-kept", step: id, as });
  }

  /**
   * Like `findList`, for a turn or a question that was set aside, or that has the id of one that
   * was.
   */
  findTurn(id: string, fingerprint: string): void {
    const aside = this.#setAside.filter((turn) => !this.#deps.progress.isClaimed(turn));
    const as = aside.length > 0 && pairSetAside(this.#deps.steps, { id, fingerprint }, aside);
    if (!as) return;
    this.#moving = this.#deps.writer
      .submitOrThrow({ type: "step-kept", step: id, as })
      .finally(() => {
        this.#moving = undefined;
      });
  }
}
