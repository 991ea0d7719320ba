import type { Usage } from "@awf/core";
import type { AssumptionEnd } from "@awf/core/internal";
import type { KnownSizes } from "../diffs/item-sizes.ts";
import type { DiffSize } from "../diffs/read-diffs.ts";
import {
  assumptionDiffStep,
  confirmStep,
  type NextStep,
  overruleStep,
  type RecordFlags,
} from "../next-steps/steps.ts";
import type { RecordHandle } from "../record/record.ts";
import type { FoldedRun } from "../runs/fold-run.ts";
import { itemAround, itemKeys } from "../runs/item-around.ts";
import type { RecordedAssumption } from "./history.ts";

/**
 * An assumption that an agent went on with while its question was unanswered. Times are in
 * milliseconds since the epoch.
 */
export interface AssumptionDescription {
  /** The id of the question. */
  readonly id: string;
  /** The key of the agent that asked. */
  readonly agent: string;
  /** The key of the participant who was asked. */
  readonly participant: string;
  /** The question's text. */
  readonly question: string;
  /** What the agent assumed. */
  readonly assume: string;
  /** The key of the innermost item of `wf.parallel` that asked. */
  readonly item?: string;
  /** The key of the worktree that the agent works in. */
  readonly worktree: string;
  /** When the agent went on. */
  readonly at: number;
  /**
   * What has become of the assumption.
   *
   * - `open`: nobody has answered yet.
   * - `confirmed`: the answer agreed with it.
   * - `overruled`: the answer was another, so the work is redone.
   * - `stands`: the route's `timeout` passed, which counts as a confirmation.
   * - `lapsed`: the question closed unanswered in another way.
   * - `withdrawn`: the work that asked the question was rewound.
   */
  readonly status: "open" | AssumptionEnd["kind"];
  /** When it stopped being open. */
  readonly endedAt?: number;
  /** The answer, if it was overruled. */
  readonly answer?: string;
  /** Who gave that answer. */
  readonly by?: string;
  /** The git ref that keeps the old work, if it was overruled. */
  readonly savedAt?: string;
  /** Why it lapsed or was withdrawn. */
  readonly reason?: string;
  /**
   * The tokens and cost of the turns in the worktree, from when the agent went on until the
   * assumption was confirmed or undone.
   */
  readonly usage: Usage;
  /** The size of the changes in that time. Present only with `diffs`, and if git can read them. */
  readonly diff?: DiffSize;
  /** The commands that confirm and overrule it, while it is open, and the command for its diff. */
  readonly next: readonly NextStep[];
}

/** Oldest first. Without `known`, no diff is measured, and git's code is not loaded. */
export async function describeAssumptions(
  record: RecordHandle,
  run: FoldedRun,
  place: RecordFlags,
  known: KnownSizes | undefined,
): Promise<AssumptionDescription[]> {
  const history = run.assumptions;
  if (history.length === 0) return [];
  const items = itemKeys(run.steps);
  const sizes =
    known &&
    (await (await import("../diffs/item-sizes.ts")).assumptionSizes(record, run, history, known));
  return history.map((assumption) => {
    const { id, agent, participant, question, assume, worktree, at, endedAt, usage } = assumption;
    return {
      ...{ id, agent, participant, question, assume, worktree, at, endedAt, usage },
      item: itemAround(items, assumption.step),
      ...outcomeOf(assumption),
      diff: sizes?.get(assumption),
      next: stepsOf(run.state.ref, assumption, place),
    };
  });
}

function outcomeOf({
  end,
  ref,
}: RecordedAssumption): Pick<
  AssumptionDescription,
  "status" | "answer" | "by" | "savedAt" | "reason"
> {
  if (!end) return { status: "open" };
  if (end.kind === "overruled")
    return { status: end.kind, answer: end.answer, by: end.by, savedAt: ref };
  return "detail" in end ? { status: end.kind, reason: end.detail } : { status: end.kind };
}

function stepsOf(ref: string, assumption: RecordedAssumption, place: RecordFlags): NextStep[] {
  const { id, agent: from, end, checkpoint } = assumption;
  return [
    ...(end ? [] : [confirmStep(ref, { id, from }, place), overruleStep(ref, { id, from }, place)]),
    ...(checkpoint ? [assumptionDiffStep(ref, id, place)] : []),
  ];
}
