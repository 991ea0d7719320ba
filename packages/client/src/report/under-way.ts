import type { RunSummary } from "@awf/core";
import { type RecordFlags, showStep, wakeStep, watchStep } from "../next-steps/steps.ts";
import type { UnderWayRow } from "./report.ts";
import { rowOf } from "./row.ts";

/** A held run goes on only once a person acts, so it is not among these. */
export function underWayRows(runs: readonly RunSummary[], place: RecordFlags): UnderWayRow[] {
  return runs.filter(isUnderWay).map((summary) => {
    const { ref, status, remote, failed, reason, wakeAt } = summary;
    const next = status === "running" ? watchStep(ref, place) : showStep(ref, place);
    const wake = status === "interrupted" && !remote ? [wakeStep(place)] : [];
    // The reason of a run with a failed item is that item's, which has a row of its own.
    return {
      ...rowOf(summary, [...wake, next]),
      status,
      reason: failed ? undefined : reason,
      wakeAt,
    };
  });
}

function isUnderWay({ status, held, givenUp, wakeAt }: RunSummary): boolean {
  if (held || givenUp) return false;
  return status === "running" || status === "parked" || wakeAt !== undefined;
}
