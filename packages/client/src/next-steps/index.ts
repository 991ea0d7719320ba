// Every command that awf offers as a next step is worded here, whoever shows it.

export {
  type Continuation,
  continueLaunch,
  continueStep,
  isKeptBacklog,
  KEPT_WORKFLOWS,
} from "./continuing.ts";
export { anyShell, canRetry, emitSteps, loginSteps, nextSteps, type Shell } from "./of-run.ts";
export {
  type Answerable,
  answerStep,
  assumptionDiffStep,
  attachStep,
  cancelStep,
  confirmStep,
  diffStep,
  logsStep,
  type NextStep,
  PLACEHOLDER,
  type RecordFlags,
  reportStep,
  retryStep,
  showStep,
  unscheduleStep,
  upgradeStep,
  wakeStep,
  watchStep,
} from "./steps.ts";
