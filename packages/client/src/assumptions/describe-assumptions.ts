import type { Usage } from "@awf/core";
import { type AssumptionEnd, listItems } from "@awf/core/internal";
import type { KnownSizes } from "../diffs/item-sizes.ts";
import type { DiffSize, FoldedRun } from "../diffs/read-diffs.ts";
import {
  assumptionDiffStep,
  confirmStep,
  type NextStep,
  overruleStep,
  type Place,
} from "../next-steps/steps.ts";
import type { RecordHandle } from "../record/record.ts";
import { itemAround } from "../turns/turn-history.ts";
import { assumptionHistory, type RecordedAssumption } from "./history.ts";

/** An assumption that an agent has gone on with. Times are in milliseconds since 1970. */
export interface AssumptionDescription {
  /** Its question's. */
  readonly id: string;
  readonly agent: string;
  readonly participant: string;
  readonly question: string;
  readonly assume: string;
  /** The key of the innermost item of `wf.parallel` that asked. */
  readonly item?: string;
  readonly worktree: string;
  /** When the agent went on. */
  readonly at: number;
  /**
   * - `stands`: the route's `timeout` passed, which counts as a confirmation.
   * - `lapsed`: the question closed unanswered in another way.
   * - `withdrawn`: the work that asked it was rewound.
   */
  readonly status: "open" | AssumptionEnd["kind"];
  readonly endedAt?: number;
  /** Of an overruled one: the answer, who gave it, and the git ref that keeps the old work. */
  readonly answer?: string;
  readonly by?: string;
  readonly savedAt?: string;
  /** Why it lapsed or was withdrawn. */
  readonly reason?: string;
  /** Of the turns in its worktree, from when the agent went on until it was confirmed or undone. */
  readonly usage: Usage;
  /** Of the changes in that time. Only with `diffs`, and if git can read the checkpoints. */
  readonly diff?: DiffSize;
  /** While it is open, the commands that confirm and overrule it. Then the one for its diff. */
  readonly next: readonly NextStep[];
}

/** Oldest first. Without `known`, git is neither run nor loaded. */
export async function describeAssumptions(
  record: RecordHandle,
  run: FoldedRun,
  place: Place,
  known: KnownSizes | undefined,
): Promise<AssumptionDescription[]> {
  const history = assumptionHistory(run.entries);
  if (history.length === 0) return [];
  const items = new Map(listItems(run.steps).map(({ step, key }) => [step.id, key]));
  const sizes =
    known &&
    (await (await import("../diffs/item-sizes.ts")).restingSizes(record, run, history, known));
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

function stepsOf(ref: string, assumption: RecordedAssumption, place: Place): NextStep[] {
  const { id, agent: from, end, checkpoint } = assumption;
  return [
    ...(end ? [] : [confirmStep(ref, { id, from }, place), overruleStep(ref, { id, from }, place)]),
    ...(checkpoint ? [assumptionDiffStep(ref, id, place)] : []),
  ];
}
