// For awf's own packages. Anything here may change or go in any release.
// This entry loads the engine, so what the quick commands need has entries of its own.

export { emitToRun, emitToTarget, type Target } from "./events/emit-checked.ts";
export { conclude, type EndingView } from "./hosting/conclude.ts";
export type { EndedAttempt } from "./hosting/ended-attempt.ts";
export { exitCodeFor, exitCodeOf } from "./hosting/exit-code.ts";
export { hostAttempt } from "./hosting/host-attempt.ts";
export type { ProcessEvents } from "./hosting/process-events.ts";
export type { HostedAttempt, ProgressView } from "./hosting/progress-view.ts";
export { runOutput } from "./hosting/run-output.ts";
export { DUPLICATE_SIGNAL_MS } from "./hosting/signal-endings.ts";
export { admitWorkflow } from "./hosting/workflow-process.ts";
export { lineOf } from "./loading/json-line.ts";
export { loadConfig, type Settings } from "./loading/load-config.ts";
export type { LoadOptions } from "./loading/load-file.ts";
export { readText } from "./loading/read-text.ts";
export { frameLines, userFrames } from "./loading/user-frames.ts";
export { deliverNotifications } from "./notifications/deliver-notifications.ts";
export { tryTargets } from "./notifications/try-targets.ts";
export { DETACHED } from "./planning/kept-flags.ts";
export type { AttemptPlan } from "./planning/plan.ts";
export { planRetry } from "./planning/plan-retry.ts";
export { type Continuing, planRun, type RunFlags } from "./planning/plan-run.ts";
export { type RecordedRun, recordedRun } from "./planning/recorded-run.ts";
export { wakingHere } from "./planning/waking.ts";
export { carryOutHandover } from "./processes/carry-out-handover.ts";
export { detach } from "./processes/detach.ts";
export { adoptCode, type Previewed, previewAttempt } from "./processes/preview.ts";
export type { AttemptLog } from "./processes/unattended.ts";
export { followSubmitted, submitAttempt } from "./remote/remote-attempt.ts";
export { runWorker } from "./remote/worker.ts";
export { stepsToConfirm } from "./resuming/retry-consent.ts";
export { retryLive } from "./resuming/retry-live.ts";
export { type Upgraded, upgradeRecorded } from "./resuming/upgrade-recorded.ts";
export { readSandboxFile } from "./sandboxing/sandbox-file.ts";
export { WHY_NODE_HAS_NO_SANDBOX } from "./sandboxing/sandbox-package.ts";
export { addSchedule } from "./schedules/add.ts";
