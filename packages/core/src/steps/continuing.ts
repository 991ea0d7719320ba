import { comesAfter, type RewindPlan } from "./rewind-plan.ts";
import { hasLanded, hasResult, isAnswered, isJudgement, isUnanswered, type Step } from "./step.ts";
import type { StepTree } from "./step-tree.ts";

/**
 * What `--continue` tries again after an attempt that ended badly: the `blamed` steps, whose error
 * ended it, and each turn with no answer or landing that did not land, if it is the last word of an
 * unfinished branch. Gives the turns and answers after those, which judged work that is now done anew.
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
      // A time limit starts anew too, unless the code went on after it had passed.
      if (!wentOnAfter(Number(step.value)) && unfinished(step)) plan.drop(step);
    } else if ((step.kind === "stage" || step.kind === "item") && step.timedOut) {
      if (!wentOnAfter(step.endedAt ?? 0) && unfinished(step)) failures.add(step);
    } else if (isUnanswered(step) && isLastWord(step, answers) && unfinished(step)) {
      failures.add(step);
    } else if (hasLanded(step) === false && isLastWord(step, successes) && unfinished(step)) {
      failures.add(step);
    }
  }

  const judgements = new Set<Step>();
  for (const failure of failures) {
    if (hasLanded(failure) === false) plan.drop(failure);
    else if (failure.kind === "item" || steps.childrenOf(failure).length > 0) plan.reopen(failure);
    else plan.drop(failure);
    plan.reopenAround(failure);
    for (const step of excuseWhatFollowed(plan, failure)) judgements.add(step);
  }
  return [...judgements]
    .filter((step) => !failures.has(step) && !step.withScope)
    .sort((a, b) => a.start - b.start);
}

/** The code after `failure` may now take another path. Gives the turns and answers on the old one. */
export function excuseWhatFollowed(plan: RewindPlan, failure: Step): Step[] {
  const { steps } = plan;
  const judgements: Step[] = [];
  for (const later of comesAfter(steps, failure, failure.end ?? failure.start)) {
    plan.excuse(later);
    for (const step of replayedIn(steps, later)) {
      if (isJudgement(step)) judgements.push(step);
      if (step.kind === "post" || step.kind === "emit") plan.provisional.add(step);
    }
  }
  return judgements;
}

/** Whether no answered turn or question follows it in its branch. */
export function isLastWord({ branch, end = 0 }: Step, answers: readonly Step[]): boolean {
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
