// For awf's own packages. Anything here may change or go in any release.

export { withSourceText } from "@awf/files/internal";
export { checkBranchName, checkedOutError, targetProblem } from "@awf/git/internal";
export { checkSandbox } from "./agents/sandbox-spec.ts";
export type { Probe, ProbedCall } from "./attempt/probe.ts";
export { parseArgs } from "./attempt/workflow-args.ts";
export { checkWorkflow, workflowWarnings } from "./attempt/workflow-file.ts";
export { eventProblem, launchOf, mayStart } from "./events/declared.ts";
export { refuseSwitch } from "./hosting/caller-driver.ts";
export { callingPane } from "./hosting/calling-pane.ts";
export type { CheckHost, CheckRequest } from "./hosting/check-host.ts";
export { NO_CHECKPOINTS } from "./hosting/checkpoint-host.ts";
export type { CommandHost, CommandRequest } from "./hosting/command-host.ts";
export type { ConfinementHost, SandboxOf } from "./hosting/confinement-host.ts";
export { paneSocketOf } from "./hosting/harness-host.ts";
export type { LandingHost } from "./hosting/landing-host.ts";
export { realWorkspace } from "./hosting/real-workspace.ts";
export {
  type Abilities,
  checkFolder,
  checkSwitch,
  type KnownRuntimes,
  resolveRuntime,
} from "./hosting/runtimes.ts";
export type { StepHost, StepRequest } from "./hosting/step-host.ts";
export { plainWorktrees, type WorktreeHost } from "./hosting/worktree-host.ts";
export type { ListedStep } from "./previews/read-record.ts";
export type { PreviewOptions } from "./previews/replay-copy.ts";
export { planAttempt, previewRewind, type RewindPreview } from "./previews/rewind.ts";
export { previewUpgrade, type UpgradePreview, upgradeRun } from "./previews/upgrade.ts";
export { describeMismatch, difference, type Mismatch } from "./replay/mismatch.ts";
export { type LiveRetry, type LiveRetryOrder, requestRetry } from "./rewinding/request-retry.ts";
export { describeFields, type Field, readFields } from "./schemas/fields.ts";
export { checkOptionNames, checkOptions } from "./schemas/misuse.ts";
export { type JsonSchema, jsonSchemaOf } from "./schemas/schema.ts";
export { unknownFieldWarnings } from "./schemas/unknown-fields.ts";
export { userLineIn } from "./user-line.ts";
export { checkWorktreeSetup, type WorktreeDefaults } from "./workspace/worktree-options.ts";
