import type { RunSummary } from "@awf/core";
import type { NextStep } from "../next-steps/steps.ts";
import type { ReportRow } from "./report.ts";

/** The fields that every row has. */
export function rowOf(
  { ref, updatedAt, rehearsal }: RunSummary,
  next: readonly NextStep[],
): ReportRow {
  return { ref, at: updatedAt, ...(rehearsal && { rehearsal }), next };
}
