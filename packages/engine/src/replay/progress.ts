import {
  hasResult,
  isExpected,
  isImmediate,
  isOpenWait,
  rankOf,
  type Step,
  type StepIndex,
} from "@awf/core/internal";
import type { Branch } from "../scopes/branch.ts";

/** The steps that one branch must reach, in their recorded order. */
interface Expected {
  readonly steps: readonly Step[];
  readonly places: ReadonlyMap<Step, number>;
  /** The index of the first step that is not yet claimed, and of the first not yet handed back. */
  unclaimed: number;
  unhanded: number;
}

/**
 * How far this attempt's code has got through the record. The code *claims* a recorded step by
 * making its call, and is *handed* the result when its turn comes.
 */
export class Progress {
  readonly #steps: StepIndex;
  /** The end of the record, as this attempt found it. */
  readonly #end: number;
  /**
   * For each step that a rewind in this attempt has left to be replayed, the end of the record at
   * that rewind.
   */
  readonly #keptAt = new WeakMap<Step, number>();
  readonly #claimed = new WeakSet<Step>();
  readonly #handed = new WeakSet<Step>();
  /** The ids of the stages and items that the code has left. The top level's is empty. */
  readonly #left = new Set<string>();
  readonly #branches = new WeakMap<Branch, Expected>();

  constructor(steps: StepIndex) {
    this.#steps = steps;
    this.#end = steps.position;
  }

  claim(step: Step): void {
    this.#claimed.add(step);
  }

  /**
   * Marks `step` as handed back. Returns false if it already was, as a stage can be in a run with
   * events.
   */
  hand(step: Step): boolean {
    if (this.#handed.has(step)) return false;
    this.#handed.add(step);
    return true;
  }

  leave(id: string): void {
    this.#left.add(id);
  }

  /** The code of `item` starts again, and must reach all that the record has of it now. */
  startAgain(item: Step): void {
    const kept = this.#steps.subtree(item);
    for (const step of kept) {
      this.#keptAt.set(step, this.#steps.position);
      this.#left.delete(step.id);
      if (step === item) continue;
      this.#claimed.delete(step);
      this.#handed.delete(step);
    }
  }

  /** Whether `step` is being replayed because of a rewind in this attempt. */
  isKept(step: Step): boolean {
    return this.#keptAt.has(step);
  }

  isClaimed(step: Step): boolean {
    return this.#claimed.has(step);
  }

  /** Whether `step` had ended before its replay began, and no rewind has reopened it. */
  endedBefore(step: Step | undefined): step is Step {
    return step?.end !== undefined && step.end <= this.#endFor(step) && !step.optional;
  }

  /** The step that must be handed back before `step` can be, if there is one. */
  before(branch: Branch, step: Step): Step | undefined {
    const expected = this.#expectedIn(branch);
    const first = this.#first(expected, "unhanded", this.#handed);
    return (expected.places.get(step) ?? -1) > expected.unhanded ? first : undefined;
  }

  firstUnreached(branch: Branch): Step | undefined {
    return this.#first(this.#expectedIn(branch), "unclaimed", this.#claimed);
  }

  unreached(branch: Branch): Step[] {
    if (!this.firstUnreached(branch)) return [];
    return this.#expectedIn(branch).steps.filter((step) => this.#isDue(step, this.#claimed));
  }

  /**
   * Whether the run has already passed this point, so that a new wait cannot go here. It has not if
   * the only step beyond is the open wait, which has no result to lose.
   */
  hasPassed(branch: Branch, ignores: (step: Step) => boolean = isOpenWait): boolean {
    return branch.chain.some((around) => {
      const { steps } = this.#expectedIn(around);
      const beyond = steps
        .slice(steps.findLastIndex((step) => this.#claimed.has(step)) + 1)
        .filter((step) => this.#isDue(step, this.#claimed));
      return this.endedBefore(around.owner) || !beyond.every(ignores);
    });
  }

  /**
   * Evidence that the run once got past this point of `branch`: a step that the code has yet to
   * reach there or in an enclosing branch, or the end of a stage or an item. If there is none, new
   * work may start.
   */
  ahead(branch: Branch): Step | undefined {
    let listedAt: number | undefined;
    for (let around: Branch | undefined = branch; around; around = around.parent) {
      if (around.inEffect) return undefined;
      const step =
        listedAt === undefined ? this.firstUnreached(around) : this.#blocksGrowth(around, listedAt);
      if (step) return step;
      if (this.endedBefore(around.owner)) return around.owner;
      listedAt = around.listedAt ?? listedAt;
    }
    return undefined;
  }

  /**
   * Whether the record has nothing from here on, so that the code which follows may never have run.
   * `after` is the step whose result that code is about to get.
   */
  isAtEnd(branch: Branch, after?: Step): boolean {
    const rank = after ? rankOf(after) : Infinity;
    const isLeft = (step: Step | undefined): boolean =>
      step !== undefined &&
      step.start <= this.#endFor(step) &&
      !isImmediate(step.kind) &&
      !step.withScope &&
      (!this.#claimed.has(step) || rankOf(step) > rank);
    const returned = ({ owner, cancelled }: Branch): boolean =>
      this.endedBefore(owner) && !owner.error && !cancelled;
    return !branch.chain.some(
      (around) =>
        isLeft(this.firstUnreached(around)) ||
        returned(around) ||
        this.#steps.in(around.path).some(isLeft),
    );
  }

  /** Whether the code has still to reach this step. */
  isComing(step: Step): boolean {
    if (!this.#isDue(step, this.#claimed) || this.#left.has("")) return false;
    return this.#steps.ancestorsOf(step).every((it) => !hasResult(it) && !this.#left.has(it.id));
  }

  #endFor(step: Step): number {
    return this.#keptAt.get(step) ?? this.#end;
  }

  /** A keyed list may grow, as long as no work has finished after its `parallel` returned. */
  #blocksGrowth(branch: Branch, listedAt: number): Step | undefined {
    const isWork = (step: Step): boolean => hasResult(step) && !isImmediate(step.kind);
    return this.unreached(branch).find(
      (step) => step.start < listedAt || this.#steps.subtree(step).some(isWork),
    );
  }

  #first(
    expected: Expected,
    pointer: "unclaimed" | "unhanded",
    done: WeakSet<Step>,
  ): Step | undefined {
    for (; ; expected[pointer]++) {
      const step = expected.steps[expected[pointer]];
      if (!step || this.#isDue(step, done)) return step;
    }
  }

  #isDue(step: Step, done: WeakSet<Step>): boolean {
    return !done.has(step) && isExpected(step) && this.#steps.get(step.id) === step;
  }

  #expectedIn(branch: Branch): Expected {
    let expected = this.#branches.get(branch);
    if (!expected) {
      const steps = (branch.inEffect ? [] : this.#steps.in(branch.path))
        .filter((step) => step.start <= this.#endFor(step) && isExpected(step))
        .sort((a, b) => rankOf(a) - rankOf(b));
      const places = new Map(steps.map((step, place) => [step, place]));
      expected = { steps, places, unclaimed: 0, unhanded: 0 };
      this.#branches.set(branch, expected);
    }
    return expected;
  }
}
