import type { AskedAttempt, Rewind } from "../entries.ts";
import { splitQualified } from "../names.ts";
import type { RunState } from "../state.ts";
import { planRestores } from "../workspace/plan-restores.ts";
import { tryFailuresAgain } from "./continuing.ts";
import { itemsToRetry, retryItems } from "./retrying.ts";
import { RewindPlan } from "./rewind-plan.ts";
import type { Step } from "./step.ts";
import { stageStep } from "./step-id.ts";
import type { StepIndex } from "./step-index.ts";

export interface PlannedRewind {
  /** Absent when every step goes on counting. */
  readonly rewind?: Rewind;
  /** The keys of the items that it retries. */
  readonly items: readonly string[];
  /** The finished `wf.step` calls that a retry repeats outside the failed items. */
  readonly toConfirm: readonly Step[];
}

/** Which steps stop counting when the operator asks for this attempt. */
export function planRewind(steps: StepIndex, state: RunState, asked: AskedAttempt): PlannedRewind {
  const plan = new RewindPlan(steps);
  const planned = planSteps(plan, steps, state, asked);
  const restores = asked.clean ? planRestores(steps.worktreeHistory, plan) : [];
  if (restores.length === 0) return planned;
  // Work that was cut off may have changed files, and left no step to drop.
  const { rewind = { cause: asked.how, steps: [] } } = planned;
  return { ...planned, rewind: { ...rewind, restores } };
}

function planSteps(
  plan: RewindPlan,
  steps: StepIndex,
  state: RunState,
  asked: AskedAttempt,
): PlannedRewind {
  const items = asked.how === "retry" ? itemsToRetry(steps, asked.items ?? []) : [];
  if (asked.how === "retry" && items.length > 0) {
    const retried = items.map(({ step }) => step);
    const toConfirm = retryItems(plan, retried);
    const rewind = plan.toRewind("retry") ?? { cause: "retry", steps: [] };
    const { message: text } = asked;
    const note = text === undefined ? undefined : { text, items: retried.map(({ id }) => id) };
    return { rewind: { ...rewind, note }, items: items.map(({ key }) => key), toConfirm };
  }

  if (steps.blamed) {
    for (const judgement of tryFailuresAgain(plan, steps.blamed)) {
      if (!plan.dropped.has(judgement)) plan.dropFrom(judgement);
    }
  }
  const { changed = [] } = asked;
  for (const step of changed.flatMap((id) => steps.get(id) ?? [])) plan.dropFrom(step, []);
  let cause: Rewind["cause"] = "continue";
  if (asked.how === "redo") {
    cause = "redo";
    const endedIn = state.ending && "stage" in state.ending ? state.ending.stage : undefined;
    // The stage that an attempt ended in may be one whose failure the code once got past.
    dropFromStage(plan, steps.unfinishedStage ?? endedIn);
  } else if (asked.how === "continue" && asked.fromStage !== undefined) {
    cause = "from-stage";
    dropFromStage(plan, asked.fromStage);
  }
  return { rewind: plan.toRewind(cause), items: [], toConfirm: [] };
}

/** With no stage, the whole run. */
function dropFromStage(plan: RewindPlan, name: string | undefined): void {
  const { steps } = plan;
  const stage = steps.get(stageStep(name));
  plan.isWhole = name === undefined;
  if (stage) plan.dropFrom(stage);
  for (const step of steps.all()) {
    // The stages of two children may run side by side.
    const laterStage =
      stage &&
      step.kind === "stage" &&
      step.start > stage.start &&
      childOf(step) === childOf(stage);
    if (name === undefined) plan.drop(step);
    else if (laterStage && !plan.dropped.has(step)) plan.dropFrom(step);
  }
}

function childOf({ name = "" }: Step): string | undefined {
  return splitQualified(name).child;
}
