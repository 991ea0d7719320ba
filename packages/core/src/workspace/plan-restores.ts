import { AwfError } from "../errors.ts";
import { describeStep } from "../steps/describe.ts";
import type { RewindPlan } from "../steps/rewind-plan.ts";
import type { Restore } from "./checkpoints.ts";
import { isAmong, isWithin, type WorktreeHistory, type WorktreeUse } from "./worktree-history.ts";

/**
 * The worktrees that the work which `plan` redoes has used, each with the checkpoint at which that
 * work began. Its earlier tries are part of it. Throws if that would undo work which still counts.
 */
export function planRestores(history: WorktreeHistory, plan: RewindPlan): Restore[] {
  return restoresOf(history, plan, 0, ({ owner, agent, worktree }) => {
    const work = owner === "" ? `a turn of ${agent}` : describeStep(plan.steps, owner);
    throw new AwfError(
      "usage",
      `--clean would undo work that still counts: ${work} also changed the worktree ${worktree}. Redo that work too, or leave out --clean.`,
    );
  });
}

/** As `planRestores`, for the work after position `since`. Where other work still counts, it stays. */
export function possibleRestores(
  history: WorktreeHistory,
  plan: RewindPlan,
  since: number,
): Restore[] {
  return restoresOf(history, plan, since, () => undefined);
}

function restoresOf(
  history: WorktreeHistory,
  plan: RewindPlan,
  since: number,
  onConflict: (kept: WorktreeUse) => void,
): Restore[] {
  const redone = new Set([...plan.dropped, ...plan.restarted].map(({ id }) => id));
  const isRedone = ({ owner, start }: WorktreeUse): boolean =>
    start > since && (plan.isWhole || isAmong(owner, redone));
  /** What changed during a step may be the doing of work beside it that has the other fate. */
  const isSure = (use: WorktreeUse): boolean =>
    use.kind !== "step" ||
    (mayHaveChanged(use) &&
      use.beside.every(
        (other) => isRedone(other) === isRedone(use) || isWithin(use.owner, other.owner),
      ));

  return history.worktrees.flatMap((worktree) => {
    const uses = history.usesOf(worktree).filter(({ lost }) => !lost);
    const changes = uses.filter((use) => !use.rewound && isSure(use) && mayHaveChanged(use));
    const [kept] = changes
      .filter((use) => !isRedone(use))
      .sort((a, b) => (b.end ?? Infinity) - (a.end ?? Infinity));
    const keptUntil = kept ? (kept.end ?? Infinity) : 0;
    if (kept && changes.some((use) => isRedone(use) && use.start < keptUntil)) onConflict(kept);
    const undone = uses.filter((use) => isRedone(use) && use.start > keptUntil);
    return undone[0] && undone.some(isSure) ? { worktree, to: undone[0].from } : [];
  });
}

function mayHaveChanged({ from, to, cutOff }: WorktreeUse): boolean {
  return cutOff === true || to?.tree !== from.tree || to.head !== from.head;
}
