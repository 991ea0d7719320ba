// For awf's own packages. Anything here may change or go in any release.

export { type Survey, survey } from "@awf/git/internal";
export { launchToWake, wakeFailure } from "./holding/failed-wake.ts";
export { entryFiles } from "./holding/launch-files.ts";
export { cursorAt } from "./inbox/cursor.ts";
export { poke } from "./liveness/probe.ts";
export { whereabouts } from "./moving/whereabouts.ts";
export {
  mayHaveNotifications,
  NOTIFY_CURSORS,
  type NotifyCursor,
  oldestCursor,
} from "./notifying/cursors.ts";
export { type RecordToNotify, recordsToNotify } from "./notifying/records-to-notify.ts";
export { readDotEnv } from "./project/dot-env.ts";
export { runConfigWithinLimit } from "./project/evaluate-config.ts";
export { relinkProject } from "./project/worktrees.ts";
export { RecordHandle, withRecord } from "./record/record.ts";
export { withMethods } from "./record/with-methods.ts";
export { handToService } from "./service/hand-to-service.ts";
export { askService, type News, type ServiceStatus, type Variables } from "./service/protocol.ts";
export { type TellOptions, tellService } from "./service/tell-service.ts";
export { wakeDueRuns } from "./service/wake-due-runs.ts";
export { awfVersionOf, isVersionAtLeast } from "./spawning/awf-version.ts";
export type {
  BareLaunch,
  Handover,
  NewRun,
  PreviewHandover,
  ProjectHandover,
  RetryOrder,
  StartHandover,
  WakeHandover,
} from "./spawning/handover.ts";
export { loadLimitMs, whyNotLoaded } from "./spawning/load-limit.ts";
export { type AwfCommand, declareOwnAwf, ownAwf } from "./spawning/own-awf.ts";
export { type SpawnOptions, spawnAttempt, wakeLogOf } from "./spawning/spawn-attempt.ts";
export { endWithParent, receiveHandover, sendAnswer } from "./spawning/spawned-process.ts";
export { MAX_RUNS, markWorking } from "./spawning/working-runs.ts";
export { type Activity, activityReader, logActivity } from "./turns/activity-log.ts";
