// For awf's own packages. Anything here may change or go in any release.

export type { Assumed, AssumedAt, Assumption, AssumptionEnd } from "./assumptions/assumption.ts";
export type { Confirmations } from "./assumptions/confirmations.ts";
export { holding, type Intent, separating } from "./assumptions/holding.ts";
export {
  assumableQuestions,
  isSameAnswer,
  restsOn,
  unconfirmed,
} from "./assumptions/queries.ts";
export { Charges } from "./charges.ts";
export type { Adoption } from "./commands.ts";
export { earliest } from "./duration.ts";
export type { Failure, ListedItem, RetryRequest, SectionEnd, WakeFailure } from "./entries.ts";
export { utf8Length } from "./limits.ts";
export {
  childrenAround,
  isInChild,
  isRequestId,
  keyProblem,
  nameProblem,
  pathSegmentOf,
  qualify,
  replierOf,
  replyEventOf,
  splitQualified,
} from "./names.ts";
export { nestingProblem, tooDeep } from "./nesting.ts";
export { type Move, nextMove, type OwnQuestionStatus } from "./next-move.ts";
export { readNote, updateNote } from "./notes.ts";
export { peerKey, peerName } from "./peer-names.ts";
export {
  canComplete,
  hasJustAsked,
  holdOf,
  isAwaiting,
  isGivenUp,
  isInItem,
  isOpen,
  isSuspension,
  mayStart,
  mayTakeEvents,
  messagesSettled,
  openRoutesOf,
  owedBy,
  ownPostOf,
  parks,
  peerStateOf,
  peersOf,
  pendingWaits,
  questionsOn,
  queuedFor,
  routeBetween,
  unreadBehindQuestions,
  untakenEvents,
  wakeTimeOf,
  winnerOf,
} from "./queries.ts";
export { PERMISSION_OPTIONS, permits, pickOption } from "./question.ts";
export { refuse } from "./refusal.ts";
export { namesOwed, resultRefusal, turnRefusal } from "./rules/agent-calls.ts";
export { upgradeRefusal } from "./rules/holds.ts";
export { laterRefusal, restartOf } from "./rules/later-attempts.ts";
export { replyData } from "./rules/requests.ts";
export { liveRetryRefusal } from "./rules/retries.ts";
export { noRoomWarning, sizeRefusal } from "./rules/sending.ts";
export { askedOf } from "./rules/submission.ts";
export { RunHistory } from "./run-history.ts";
export { endedBadly } from "./run-standing.ts";
export { canEndCall, canEndStage, isUnderWay, stageAround, stageOfRun } from "./sections.ts";
export { awfCommand, retryCommand, shellWords } from "./shell-words.ts";
export { loadHistory, type SnapshotMark, saveSnapshot } from "./snapshots/load-history.ts";
export { type FoldedState, loadState } from "./snapshots/load-state.ts";
export type { PendingRetry } from "./state.ts";
export { routeKey } from "./state.ts";
export { commandName } from "./steps/command-name.ts";
export { describeStep, itemKeysAround } from "./steps/describe.ts";
export { itemsOf, listItems } from "./steps/items.ts";
export { pendingOverrulings, planOverruling, undoAssumptions } from "./steps/overruling.ts";
export {
  type AskedTurn,
  isSetAside,
  type Pairing,
  pairList,
  pairSetAside,
  pairTurns,
} from "./steps/pairing.ts";
export { planPendingRetry } from "./steps/pending-retry.ts";
export { itemsToRetry } from "./steps/retrying.ts";
export { type PlannedRewind, planRewind } from "./steps/rewind.ts";
export { isLast, RewindPlan } from "./steps/rewind-plan.ts";
export {
  type HumanReply,
  hasResult,
  isChecked,
  isEffect,
  isExpected,
  isFinishedWork,
  isImmediate,
  isJudgement,
  isOpenWait,
  isSection,
  isWait,
  rankOf,
  type Step,
  type StepOf,
} from "./steps/step.ts";
export {
  assumingBranch,
  formatStepId,
  isReplayed,
  itemsAround,
  LOOP,
  parseStepId,
  passOf,
  passPath,
  type StepKind,
  stageStep,
} from "./steps/step-id.ts";
export { StepIndex } from "./steps/step-index.ts";
export { byActivity, needsYou } from "./summaries.ts";
export { formatCost, formatTokens, hasUsage, knownCost } from "./usage.ts";
export type { Checkpoint, PendingRestore, SavedFiles } from "./workspace/checkpoints.ts";
export type {
  CheckEnd,
  CheckEntry,
  CheckFailure,
  CheckResult,
  CheckState,
  CheckTerms,
} from "./workspace/checks.ts";
export { CommandHistory } from "./workspace/command-history.ts";
export { type CommandPurpose, commandHeadline, commandText } from "./workspace/commands.ts";
export { confinementOf, foldersToConfine, guardedAmong } from "./workspace/confinement.ts";
export { landingSpans } from "./workspace/landing-history.ts";
export {
  isLandingEntry,
  LANDING_BEGUN,
  type LandingEnd,
  type LandingEntry,
  type LandingFact,
  type LandingProblem,
  type LandingProgress,
  landingAfter,
  landingOf,
} from "./workspace/landings.ts";
export {
  describeFailure,
  handedBack,
  settledOutcome,
  uncheckedResult,
} from "./workspace/standing.ts";
export { isWithin, WorktreeHistory, type WorktreeUse } from "./workspace/worktree-history.ts";
export type {
  ConfinedFolder,
  UnfinishedWorktree,
  WorktreeRecord,
  WorktreeState,
} from "./workspace/worktrees.ts";
export { recordedPath, worktreePath } from "./workspace/worktrees.ts";
