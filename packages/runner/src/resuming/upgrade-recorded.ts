import { type Waking, wake } from "@awf/client";
import type { UpgradePreview } from "@awf/engine/internal";
import type { RecordedRun } from "../planning/recorded-run.ts";
import { adoptCode } from "../processes/preview.ts";
import { runEnvironment } from "./run-environment.ts";

export interface Upgraded extends UpgradePreview {
  readonly ref: string;
  readonly outcome: "upgraded" | "would-upgrade";
  /** Present if the run was due. */
  readonly waking?: Waking;
}

/** Has the run adopt its workflow's code, and wakes it if it is then due. */
export async function upgradeRecorded(run: RecordedRun, dryRun: boolean): Promise<Upgraded> {
  const { ref, runRoot, launch } = run;
  const changes = await adoptCode({ ref, runRoot, launch, env: await runEnvironment(run) }, dryRun);
  if (dryRun) return { ref, outcome: "would-upgrade", ...changes };
  const waking = await wake({ run: ref, runRoot });
  const wasDue = waking.outcome === "woken" || waking.outcome === "failed";
  return { ref, outcome: "upgraded", ...changes, waking: wasDue ? waking : undefined };
}
