import type { Assumption } from "../assumptions/assumption.ts";
import { restsOn, unconfirmed } from "../assumptions/queries.ts";
import type { Rewind } from "../entries.ts";
import type { RunState } from "../state.ts";
import type { Restore } from "../workspace/checkpoints.ts";
import { possibleRestores } from "../workspace/plan-restores.ts";
import { makeLaterStepsOptional } from "./continuing.ts";
import { RewindPlan } from "./rewind-plan.ts";
import { isEffect, type Step } from "./step.ts";
import { isReplayed } from "./step-id.ts";
import type { StepIndex } from "./step-index.ts";

/** The extra fields of a rewind that undoes assumptions. */
export type Undoing = Pick<Rewind, "undoes" | "restores" | "undoneAgents">;

/** The overruled assumptions whose branches are yet to be rewound, oldest first. */
export function pendingOverrulings(state: RunState): Assumption[] {
  return unconfirmed(state).filter(({ end }) => end?.kind === "overruled");
}

/**
 * Plans the rewind of an assumption's branch, back to its question. Call this once the branch's
 * turns have stopped. Submit the result as `rewound`, and call `finishRestores` before the code
 * runs again.
 */
export function planOverruling(steps: StepIndex, state: RunState, assumption: Assumption): Rewind {
  const plan = new RewindPlan(steps);
  const undoing = undoAssumptions(plan, steps, state, [assumption]);
  return { cause: "overruled", steps: [], ...plan.toRewind("overruled"), ...undoing };
}

/**
 * Adds to `plan` all that rests on the `given` assumptions, and on any other unconfirmed assumption
 * whose turn the plan redoes. Returns undefined if there is no such assumption.
 */
export function undoAssumptions(
  plan: RewindPlan,
  steps: StepIndex,
  state: RunState,
  given: readonly Assumption[] = [],
): Undoing | undefined {
  const candidates = unconfirmed(state);
  if (candidates.length === 0) return undefined;
  const redoes = plan.redoes();
  const chosen = candidates.filter((it) => redoes(it.step) || given.some(({ id }) => id === it.id));
  const undone = chosen.filter((it) => !chosen.some((earlier) => restsOn(it, earlier)));
  if (undone.length === 0) return undefined;

  // Collect this work separately, since the rest of `plan` keeps its files unless the operator says
  // `--clean`.
  const resting = new RewindPlan(steps);
  for (const assumption of undone) {
    for (const step of dependentSteps(steps, state, assumption)) {
      resting.drop(step);
      plan.dropFrom(step, []);
    }
    if (assumption.end?.kind === "lapsed") reconsiderFailure(plan, assumption);
  }
  const restores = restoresFor(steps, resting, undone);
  const worktrees = new Set([...undone, ...restores].map(({ worktree }) => worktree));
  const agents = [
    ...undone.map(({ agent }) => agent),
    ...[...resting.dropped].flatMap(({ kind, name }) => (kind === "turn" && name) || []),
    ...[...state.agents.values()].flatMap((it) => (worktrees.has(it.worktree ?? "") ? it.key : [])),
  ];
  return {
    undoes: undone.map(({ id }) => id),
    undoneAgents: [...new Set(agents)],
    ...(restores.length > 0 && { restores }),
  };
}

/** The turn that asked, and what its branch did afterwards. */
function dependentSteps(steps: StepIndex, state: RunState, assumption: Assumption): Step[] {
  const { position, at, worktree } = assumption;
  const outlasts = ({ end = Infinity }: Step): boolean => end > position;
  const rests = (step: Step): boolean => {
    if (step.id === assumption.step) return true;
    if (!step.branch.startsWith(assumption.branch) || !isReplayed(step.branch)) return false;
    if ([step, ...steps.ancestorsOf(step)].some((it) => isIrreversible(it, position))) return false;
    // Check the time too: a step that changed code has moved gets a new position, but keeps its
    // time.
    if (step.start > position && step.startedAt >= at) return true;
    // Work that was under way in the worktree when the question was assumed loses its files too.
    if (step.kind === "turn")
      return outlasts(step) && state.agents.get(step.name ?? "")?.worktree === worktree;
    return step.undoable === true && outlasts(step);
  };
  return steps.all().filter(rests);
}

/**
 * Whether the step is a lasting effect from before the assumption. Such work waits for a
 * confirmation, so if it has finished, it must have begun earlier.
 */
function isIrreversible(step: Step, position: number): boolean {
  // Only a landing has an entry at its start.
  if (step.kind === "land") return step.start < position;
  return isEffect(step) && step.end !== undefined && !step.error && !step.undoable;
}

/**
 * A lapsed assumption fails its branch. The code around the branch may have gone on, and may now
 * take another path.
 */
function reconsiderFailure(plan: RewindPlan, { step }: Assumption): void {
  const turn = plan.steps.get(step);
  const failed = turn && plan.steps.ancestorsOf(turn).find(({ end }) => end !== undefined);
  for (const judgement of failed ? makeLaterStepsOptional(plan, failed) : [])
    if (!plan.dropped.has(judgement)) plan.dropFrom(judgement);
}

function restoresFor(steps: StepIndex, resting: RewindPlan, undone: Assumption[]): Restore[] {
  const own = undone.flatMap(({ worktree, checkpoint: to }) => {
    const here = undone.filter((it) => it.worktree === worktree);
    // Save the files at the refs of later assumptions too. `awf reply` may have printed one for an
    // overruling that is still pending.
    const keepAt = here.flatMap((it) =>
      [it, ...(it.askedSince ?? [])].flatMap(({ ref }) => ref ?? []),
    );
    return to ? { worktree, to, keepAt } : [];
  });
  const since = Math.min(...undone.map(({ position }) => position));
  const others = possibleRestores(steps.worktreeHistory, resting, since);
  return firstOfEach([...own, ...others.map((it) => ({ ...it, keepAt: [] }))]);
}

function firstOfEach(restores: readonly Restore[]): Restore[] {
  return restores.filter((it) => restores.find(({ worktree }) => worktree === it.worktree) === it);
}
