import { AwfError } from "../errors.ts";
import { describeStep } from "../steps/describe.ts";
import type { RewindPlan } from "../steps/rewind-plan.ts";
import { isWithin } from "../steps/step-id.ts";
import type { Restore } from "./checkpoints.ts";
import type { WorktreeHistory, WorktreeUse } from "./worktree-history.ts";

/**
 * Plans `--clean`: each worktree that the redone work used goes back to the checkpoint at which the
 * first try of that work began. Throws if that would undo work which still counts.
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

/**
 * Like `planRestores`, for the work after position `since`. Instead of throwing, it restores only
 * as far back as the work that still counts.
 */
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
  const redoes = plan.redoes();
  const isRedone = ({ owner, start }: WorktreeUse): boolean => start > since && redoes(owner);
  /**
   * Whether the changes during `use` are certainly its own. Those during a `wf.step` may come from
   * concurrent work, which matters if only one of the two is redone.
   */
  const isAttributable = (use: WorktreeUse): boolean =>
    use.kind !== "step" ||
    (mayHaveChanged(use) &&
      use.beside.every(
        (other) => isRedone(other) === isRedone(use) || isWithin(use.owner, other.owner),
      ));

  return history.worktrees.flatMap((worktree) => {
    const uses = history.usesOf(worktree).filter(({ lost }) => !lost);
    const changes = uses.filter(
      (use) => !use.rewound && isAttributable(use) && mayHaveChanged(use),
    );
    const [kept] = changes
      .filter((use) => !isRedone(use))
      .sort((a, b) => (b.end ?? Infinity) - (a.end ?? Infinity));
    const keptUntil = kept ? (kept.end ?? Infinity) : 0;
    if (kept && changes.some((use) => isRedone(use) && use.start < keptUntil)) onConflict(kept);
    const undone = uses.filter((use) => isRedone(use) && use.start > keptUntil);
    return undone[0] && undone.some(isAttributable) ? { worktree, to: undone[0].from } : [];
  });
}

function mayHaveChanged({ from, to, cutOff }: WorktreeUse): boolean {
  return cutOff === true || to?.tree !== from.tree || to.head !== from.head;
}
