import type { Rewind } from "../entries.ts";
import { describeStep } from "./describe.ts";
import { isAnswered, isExpected, isFinishedWork, isImmediate, type Step } from "./step.ts";
import { isAmong } from "./step-id.ts";
import type { StepTree } from "./step-tree.ts";

/**
 * Collects what one rewind will do to the steps. The plan changes nothing: the `rewound` entry
 * does.
 */
export class RewindPlan {
  readonly dropped: Set<Step> = new Set();
  readonly reopened: Set<Step> = new Set();
  /** The reopened items that begin again, as opposed to going on where they were. */
  readonly restarted: Set<Step> = new Set();
  /** The run begins again from its first line. */
  isWhole = false;
  readonly optional: Set<Step> = new Set();
  readonly provisional: Set<Step> = new Set();
  readonly steps: StepTree;
  /** Ensures that a list of thousands is visited once, however many of its items are rewound. */
  readonly #reopenedAround = new Set<Step>();

  constructor(steps: StepTree) {
    this.steps = steps;
  }

  /** Drops the step, all that was called inside it, and any race that it won. */
  drop(step: Step): void {
    if (this.dropped.has(step)) return;
    for (const each of this.steps.subtree(step)) this.dropped.add(each);
    for (const decided of (step.kind === "turn" && step.decided) || []) {
      if (this.steps.get(decided.id) !== decided || isAnswered(decided)) continue;
      this.drop(decided);
      this.reopenAround(decided);
    }
  }

  /** Drops `step` and all that came after it, so that the code runs anew from there. */
  dropFrom(step: Step, after: readonly Step[] = comesAfter(this.steps, step, step.start)): void {
    for (const each of [step, ...after]) this.drop(each);
    this.reopenAround(step);
  }

  /** Makes the step's code run again. The steps recorded inside it are replayed. */
  reopen(step: Step): void {
    if (step.end !== undefined) this.reopened.add(step);
  }

  /** Reopens every step around `step`, and the cancelled items of each `parallel` around it. */
  reopenAround(step: Step): void {
    for (const around of this.steps.ancestorsOf(step)) {
      if (this.#reopenedAround.has(around)) return;
      this.#reopenedAround.add(around);
      this.reopen(around);
      if (around.kind !== "parallel") continue;
      for (const item of this.steps.childrenOf(around)) {
        if (item.kind === "item" && item.cancelled) this.reopen(item);
      }
    }
  }

  /** Allows the code to take a path that skips `step`. */
  makeOptional(step: Step): void {
    if (isExpected(step)) this.optional.add(step);
  }

  /** Returns a test of whether the plan, as it is now, redoes the step or the branch with an id. */
  redoes(): (id: string) => boolean {
    const redone = new Set([...this.dropped, ...this.restarted].map(({ id }) => id));
    return (id) => this.isWhole || isAmong(id, redone);
  }

  /** Undefined if the rewind would change nothing. */
  toRewind(cause: Rewind["cause"], why?: string): Rewind | undefined {
    const inOrder = (steps: Iterable<Step>): Step[] => [...steps].sort((a, b) => a.start - b.start);
    const kept = (steps: Set<Step>): string[] | undefined =>
      unlessEmpty(inOrder(steps).flatMap((step) => (this.dropped.has(step) ? [] : step.id)));
    const dropped = inOrder(this.dropped);
    const changes = {
      reopened: kept(this.reopened),
      optional: kept(this.optional),
      provisional: kept(this.provisional),
    };
    if (dropped.length === 0 && Object.values(changes).every((ids) => !ids)) return undefined;
    const finished = unlessEmpty(
      dropped.filter(isFinishedWork).map(({ id }) => describeStep(this.steps, id)),
    );
    return { cause, why, steps: dropped.map(({ id }) => id), ...changes, finished };
  }
}

/**
 * The steps that the code called after it had got past `step`, which it had by `position`. They
 * come later in the same branch, or after a stage or `parallel` around `step`. The other items of a
 * `parallel` are not included.
 */
export function comesAfter(steps: StepTree, step: Step, position: number): Step[] {
  return [step, ...steps.ancestorsOf(step)]
    .filter(({ kind }) => kind !== "item")
    .flatMap((level) =>
      steps.in(level.branch).filter(
        ({ start, optional }) =>
          // An optional step keeps its old position until the code reaches it again.
          start > level.start && (start > position || (optional && level !== step)),
      ),
    );
}

/** Whether the step's branch has done nothing since the step ended. */
export function isLast(steps: StepTree, step: Step): boolean {
  const end = step.end ?? step.start;
  return !steps.in(step.branch).some(({ start, kind }) => start > end && !isImmediate(kind));
}

function unlessEmpty(list: string[]): string[] | undefined {
  return list.length > 0 ? list : undefined;
}
