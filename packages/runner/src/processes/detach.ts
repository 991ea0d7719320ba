import { AwfError, runRef } from "@awf/core";
import type { AttemptPlan } from "../planning/plan.ts";
import { wakingHere } from "../planning/waking.ts";
import { askProcess } from "./ask-process.ts";

/** Starts the attempt in a process that outlives this one. Resolves once it is in the record. */
export async function detach(
  plan: AttemptPlan,
): Promise<{ readonly ref: string; readonly attempt: number }> {
  const { workflow, id, launch, later, timeoutMs, runRoot } = plan;
  const ref = runRef(workflow.meta.name, id);
  const attempt = await askProcess<number>(
    { task: "start", runRoot, ref, launch, later, timeoutMs },
    wakingHere(),
    (logFile) =>
      new AwfError("internal-error", `The run's process ended before it started. See ${logFile}.`),
  );
  return { ref, attempt };
}
