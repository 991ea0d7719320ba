import type { AttemptProcess } from "@awf/core";
import type { CheckHost } from "./check-host.ts";
import type { CheckpointHost } from "./checkpoint-host.ts";
import type { CommandHost } from "./command-host.ts";
import type { ConfinementHost } from "./confinement-host.ts";
import type { LandingHost } from "./landing-host.ts";
import type { StepHost } from "./step-host.ts";
import type { WorktreeHost } from "./worktree-host.ts";

/** How an attempt reaches the project's files: by running commands and git. Tests script it. */
export interface Workspace {
  readonly commands: CommandHost;
  readonly landings: LandingHost;
  /** Absent where no sandbox can be made. */
  readonly confinement?: ConfinementHost;
  readonly worktrees: WorktreeHost;
  readonly checkpoints: CheckpointHost;
  readonly checks?: CheckHost;
  /** Absent where each step runs its own function. */
  readonly steps?: StepHost;
  /** Ends what that attempt's workspace left running. Rejects if something will not end. */
  endEarlier(attempt: AttemptProcess): Promise<void>;
  /** Ends every process that this workspace has started. Never rejects. */
  close(): Promise<void>;
}
