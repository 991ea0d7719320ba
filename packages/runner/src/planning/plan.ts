import type { BareLaunch } from "@awf/client/internal";
import type { LaterAttempt } from "@awf/core";
import type { Workflow } from "@awf/workflow";
import type { Settings } from "../loading/load-config.ts";
import type { LoadOptions } from "../loading/load-file.ts";

/** Everything that is decided before an attempt starts. */
export interface AttemptPlan extends LoadOptions {
  readonly workflow: Workflow;
  readonly id: string;
  readonly launch: BareLaunch;
  readonly later?: LaterAttempt;
  readonly timeoutMs?: number;
  readonly settings: Settings;
  readonly runRoot: string;
  /** The token of the lease that a worker holds for this attempt. */
  readonly token?: string;
}
