import { holdOf } from "@awf/core/internal";
import type { ListedStep } from "@awf/engine/internal";
import type { PlannedRetry } from "../planning/plan-retry.ts";
import type { RecordedRun } from "../planning/recorded-run.ts";
import { previewAttempt } from "../processes/preview.ts";

/** The finished steps that a retry may repeat only with the operator's yes. */
export async function stepsToConfirm(
  { ref, runRoot, state }: RecordedRun,
  { plan: { launch, later }, toConfirm }: PlannedRetry,
): Promise<readonly ListedStep[]> {
  // Retrying a held run redoes the changed steps, which the operator may not expect. So list those.
  if (later.how === "wake" || later.how === "retry" || !holdOf(state)) return toConfirm;
  const { changes } = await previewAttempt({ ref, launch, runRoot }, later);
  return changes.flatMap(({ steps }) => steps).filter(({ finished }) => finished);
}
