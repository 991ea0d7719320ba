import { comesAfter, type RewindPlan } from "./rewind-plan.ts";
import { hasLanded, hasResult, isAnswered, isJudgement, isUnanswered, type Step } from "./step.ts";
import type { StepTree } from "./step-tree.ts";

/**
 * Plans what `--continue` tries again after an attempt that ended badly:
 * - the `blamed` steps, whose error ended the attempt;
 * - in an unfinished branch, each timeout, unanswered step or failed landing that no success
 *   followed.
 *
 * Returns the turns and answers that came after those failures. They judged work that is now
 * redone.
 */
export function tryFailuresAgain(plan: RewindPlan, blamed: readonly string[]): Step[] {
  const { steps } = plan;
  const all = steps.all();
  const answers = all.filter(isAnswered);
  const successes = [...answers, ...all.filter(hasLanded)];
  const wentOnAfter = (time: number): boolean => answers.some(({ startedAt }) => startedAt >= time);
  const thrown = new Set(blamed.flatMap((id) => steps.get(id) ?? []));
  const unfinished = (step: Step): boolean =>
    steps.ancestorsOf(step).every((around) => thrown.has(around) || !isFinished(around));

  const failures = new Set(thrown);
  for (const step of all) {
    if (step.kind === "deadline") {
      // A time limit restarts too, unless the code went on after the limit had passed.
      if (!wentOnAfter(Number(step.value)) && unfinished(step)) plan.drop(step);
    } else if ((step.kind === "stage" || step.kind === "item") && step.timedOut) {
      if (!wentOnAfter(step.endedAt ?? 0) && unfinished(step)) failures.add(step);
    } else if (isUnanswered(step) && hasNoAnswerAfter(step, answers) && unfinished(step)) {
      failures.add(step);
    } else if (hasLanded(step) === false && hasNoAnswerAfter(step, successes) && unfinished(step)) {
      failures.add(step);
    }
  }

  const judgements = new Set<Step>();
  for (const failure of failures) {
    if (hasLanded(failure) === false) plan.drop(failure);
    else if (failure.kind === "item" || steps.childrenOf(failure).length > 0) plan.reopen(failure);
    else plan.drop(failure);
    plan.reopenAround(failure);
    for (const step of makeLaterStepsOptional(plan, failure)) judgements.add(step);
  }
  return [...judgements]
    .filter((step) => !failures.has(step) && !step.withScope)
    .sort((a, b) => a.start - b.start);
}

/**
 * Makes the steps after `failure` optional, since the code may now take another path. Returns the
 * turns and answers among them.
 */
export function makeLaterStepsOptional(plan: RewindPlan, failure: Step): Step[] {
  const { steps } = plan;
  const judgements: Step[] = [];
  for (const later of comesAfter(steps, failure, failure.end ?? failure.start)) {
    plan.makeOptional(later);
    for (const step of replayedIn(steps, later)) {
      if (isJudgement(step)) judgements.push(step);
      if (step.kind === "post" || step.kind === "emit") plan.provisional.add(step);
    }
  }
  return judgements;
}

/** Whether none of `answers` follows the step in its branch. */
export function hasNoAnswerAfter({ branch, end = 0 }: Step, answers: readonly Step[]): boolean {
  return !answers.some(({ id, start }) => start > end && id.startsWith(branch));
}

export function isFinished(step: Step): boolean {
  if (step.kind !== "item") return hasResult(step);
  return step.end !== undefined && !step.error && !step.cancelled;
}

/** `step`, and the calls inside it that a replay makes again. */
function replayedIn(steps: StepTree, step: Step): Step[] {
  if (hasResult(step)) return [step];
  return [step, ...steps.childrenOf(step).flatMap((child) => replayedIn(steps, child))];
}
