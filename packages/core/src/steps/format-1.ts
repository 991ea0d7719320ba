import type { LaterAttempt } from "../commands.ts";
import type { Entry, EntryBody, EntryOf } from "../entries.ts";
import { stageEndedIn } from "../queries/run.ts";
import type { RunState } from "../state.ts";
import { hasNoAnswerAfter, isFinished, tryFailuresAgain } from "./continuing.ts";
import { comesAfter, RewindPlan } from "./rewind-plan.ts";
import { isAnswered, type Step, type StepOf } from "./step.ts";
import { stageStep } from "./step-id.ts";
import type { Moment, StepTree } from "./step-tree.ts";

/**
 * Makes attempts that were recorded in format 1 replay as they did. Format 1 recorded no rewinds,
 * no order of steps and no end of a sleep, so this class infers them from the other entries.
 */
export class Format1 {
  readonly #steps: StepTree;
  readonly #apply: (plan: RewindPlan) => void;
  private sleeps: StepOf<"sleep">[] = [];
  /**
   * The start position of each failed step that was tried again. Its second try takes the same
   * position.
   */
  private readonly places = new Map<string, number>();

  constructor(steps: StepTree, apply: (plan: RewindPlan) => void) {
    this.#steps = steps;
    this.#apply = apply;
  }

  /**
   * Call before each entry, of any format. A sleep has ended once an entry's time reaches its due
   * time.
   */
  endSleeps({ position, at }: Moment): void {
    if (this.sleeps.length === 0) return;
    for (const sleep of this.sleeps) {
      if ((sleep.time ?? 0) <= at) sleep.end ??= position - 0.5;
    }
    this.sleeps = this.sleeps.filter(({ end }) => end === undefined);
  }

  /** `blamed` is given if the previous attempt ended badly. */
  attemptStarted(blamed: readonly string[] | undefined): void {
    if (blamed) {
      const plan = new RewindPlan(this.#steps);
      // Format 1 redid a turn or a question only when the code reached it, and then wrote
      // `diverged`.
      for (const judgement of tryFailuresAgain(plan, blamed)) plan.provisional.add(judgement);
      for (const { id, start } of plan.dropped) this.places.set(id, start);
      this.#apply(plan);
    }
    // The code may have changed in ways that format 1 allowed and did not record.
    for (const step of this.#steps.all()) step.optional = true;
  }

  /** Call after each entry of a format 1 attempt. */
  added(entry: Entry, moment: Moment): void {
    if (entry.type === "diverged" && entry.stale === "all") this.#diverged(entry, moment);
    const id = "task" in entry ? entry.task?.step : "step" in entry ? entry.step : undefined;
    const step = id === undefined ? undefined : this.#steps.get(id);
    if (step?.start !== moment.position) return;
    step.start = this.places.get(step.id) ?? step.start;
    this.places.delete(step.id);
    if (step.kind === "sleep") this.sleeps.push(step);
  }

  /**
   * Format 1 did not record which step's error ended an attempt. It blamed each branch's last
   * failure.
   */
  blamed(): string[] {
    const all = this.#steps.all();
    const answers = all.filter(isAnswered);
    const inFinished = (step: Step): boolean =>
      this.#steps.ancestorsOf(step).some((around) => isFinished(around) && !around.error);
    return all
      .filter((step) => step.error && hasNoAnswerAfter(step, answers) && !inFinished(step))
      .map(({ id }) => id);
  }

  #diverged({ step: id }: EntryOf<"diverged">, { attempt }: Moment): void {
    const plan = new RewindPlan(this.#steps);
    const step = this.#steps.get(id);
    const start = step?.start ?? this.places.get(id);
    if (step) plan.dropFrom(step, comesAfter(this.#steps, step, step.start));
    else if (id === "" || start !== undefined) {
      // The whole run, or a failure whose prompt had changed by the time it was tried again.
      const branch = id.slice(0, id.lastIndexOf("/") + 1);
      for (const later of this.#steps.in(branch)) if (later.start > (start ?? 0)) plan.drop(later);
    }
    for (const each of plan.dropped) if (each.attempt === attempt) plan.dropped.delete(each);
    this.places.clear();
    this.#apply(plan);
  }
}

/**
 * The format 1 rewind, for a program that starts an attempt through `decide` with no plan, as the
 * release did.
 */
export function format1Rewind(state: RunState, later?: LaterAttempt): EntryBody | undefined {
  const diverged = (stage: string | undefined, reason: string): EntryBody => ({
    type: "diverged",
    step: stageStep(stage),
    stale: "all",
    reason,
  });
  if (later?.how === "redo") return diverged(stageEndedIn(state), "--redo");
  const fromStage = later?.how === "continue" ? later.fromStage : undefined;
  return fromStage === undefined ? undefined : diverged(fromStage, "--from-stage");
}
