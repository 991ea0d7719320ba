import { unconfirmed } from "../assumptions/queries.ts";
import type { AskedAttempt, Rewind } from "../entries.ts";
import { stageEndedIn } from "../queries/run.ts";
import type { RunState } from "../state.ts";
import { splitQualified } from "../values/names.ts";
import type { Restore } from "../workspace/checkpoints.ts";
import { planRestores } from "../workspace/plan-restores.ts";
import { tryFailuresAgain } from "./continuing.ts";
import { undoAssumptions } from "./overruling.ts";
import { itemsToRetry, retryItems } from "./retrying.ts";
import { RewindPlan } from "./rewind-plan.ts";
import type { Step } from "./step.ts";
import { stageStep } from "./step-id.ts";
import type { StepIndex } from "./step-index.ts";

export interface PlannedRewind {
  /** Absent when every step goes on counting. */
  readonly rewind?: Rewind;
  /** The keys of the items that are retried. */
  readonly items: readonly string[];
  /** The finished `wf.step` calls that a retry repeats outside the failed items. */
  readonly toConfirm: readonly Step[];
}

export interface RewindPlace {
  /**
   * A live attempt is retrying items whose lists have not joined, so nothing outside those items is
   * rewound.
   */
  readonly inPlace?: boolean;
}

/**
 * Plans which steps stop counting as an attempt starts: those that rest on an overruled assumption,
 * and those that the operator has `asked` to redo. `asked` is absent for a wake.
 */
export function planRewind(
  steps: StepIndex,
  state: RunState,
  asked?: AskedAttempt,
  { inPlace = false }: RewindPlace = {},
): PlannedRewind {
  const plan = new RewindPlan(steps);
  const { cause, note, items, toConfirm } = asked
    ? planSteps(plan, steps, state, asked, inPlace)
    : UNASKED;
  const cleaned = asked?.clean ? planRestores(steps.worktreeHistory, plan) : [];
  const ended = unconfirmed(state).filter(({ end }) => (asked ? end : end?.kind === "overruled"));
  const undoing = undoAssumptions(plan, steps, state, inPlace ? [] : ended);
  const restores = mergeRestores(cleaned, undoing?.restores ?? []);
  // Work that was cut off may have changed files, and left no step to drop.
  const isDue = undoing !== undefined || restores.length > 0 || items.length > 0;
  const changes = plan.toRewind(cause) ?? (isDue ? { cause, steps: [] } : undefined);
  const rewind = changes && {
    ...changes,
    ...(note && { note }),
    ...undoing,
    ...(restores.length > 0 && { restores }),
  };
  return { rewind, items, toConfirm };
}

interface PlannedSteps extends Omit<PlannedRewind, "rewind">, Pick<Rewind, "cause" | "note"> {}

const UNASKED: PlannedSteps = { cause: "overruled", items: [], toConfirm: [] };

/**
 * Where both restore a worktree, `--clean` wins. It goes back to where the redone work began, which
 * is no later than the assumption.
 */
function mergeRestores(cleaned: readonly Restore[], undone: readonly Restore[]): Restore[] {
  const merged = new Map(undone.map((it) => [it.worktree, it]));
  for (const it of cleaned) merged.set(it.worktree, { ...merged.get(it.worktree), ...it });
  return [...merged.values()];
}

function planSteps(
  plan: RewindPlan,
  steps: StepIndex,
  state: RunState,
  asked: AskedAttempt,
  inPlace: boolean,
): PlannedSteps {
  const items = asked.how === "retry" ? itemsToRetry(steps, asked.items ?? []) : [];
  if (asked.how === "retry" && items.length > 0) {
    const retried = items.map(({ step }) => step);
    const toConfirm = retryItems(plan, retried, inPlace);
    const { message: text } = asked;
    const note = text === undefined ? undefined : { text, items: retried.map(({ id }) => id) };
    return { cause: "retry", note, items: items.map(({ key }) => key), toConfirm };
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
    // Prefer the unfinished stage. The attempt may have ended in a stage whose failure the code had
    // earlier caught.
    dropFromStage(plan, steps.unfinishedStage ?? stageEndedIn(state));
  } else if (asked.how === "continue" && asked.fromStage !== undefined) {
    cause = "from-stage";
    dropFromStage(plan, asked.fromStage);
  }
  return { cause, items: [], toConfirm: [] };
}

/** Drops the named stage and all that came after it. With no name, drops the whole run. */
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
