import type { RunSummary } from "@awf/core";
import { endedBadly, itemsToRetry } from "@awf/core/internal";
import { canRetry, loginSteps, nextSteps, type Shell } from "../next-steps/of-run.ts";
import { logsStep, retryStep } from "../next-steps/steps.ts";
import type { RecordHandle } from "../record/record.ts";
import type { FoldedRun } from "../runs/fold-run.ts";
import type { FailedRow } from "./report.ts";
import { rowOf } from "./row.ts";

/** A row for each failed item, after one for the run unless an item's error is what ended it. */
export function failedRows(
  record: RecordHandle,
  summary: RunSummary,
  run: FoldedRun,
  shell: Shell,
): FailedRow[] {
  const { state, steps, entries } = run;
  const { ref, status, failed } = summary;
  if (!failed) return [];
  const logs = logsStep(ref, shell.place);
  const items = itemsToRetry(steps, []).map(({ key, step }) => {
    const reason = step.error?.message ?? "";
    const retry = canRetry(state) ? [retryStep(ref, shell.place, key)] : [];
    const next = [...loginSteps(entries, reason), ...retry, logs];
    return { ...rowOf(summary, next), status, item: key, reason };
  });
  const { ending } = state;
  if (!ending || ending.outcome === "completed" || !endedBadly(state)) return items;
  const { reason, stage } = ending;
  if (items.some((item) => item.reason === reason)) return items;
  const next = nextSteps(record, run, shell).filter(({ action }) => action !== "cancel");
  return [{ ...rowOf(summary, [...next, logs]), status, stage, reason }, ...items];
}
