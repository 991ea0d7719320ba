// For awf's own packages. Anything here may change or go in any release.

export type { Assumed, Assumption, AssumptionEnd } from "./assumptions/assumption.ts";
export type { Confirmations } from "./assumptions/confirmations.ts";
export { holding, type Intent, separating } from "./assumptions/holding.ts";
export {
  assumableQuestions,
  isSameAnswer,
  restsOn,
  unconfirmed,
} from "./assumptions/queries.ts";
export type { Adoption } from "./commands.ts";
export { readNote, updateNote } from "./contracts/notes.ts";
export { isListed } from "./contracts/store.ts";
export { closedRecord, noRecord, unreachableRecord } from "./contracts/store-errors.ts";
export type { Failure, ListedItem, RetryRequest, SectionEnd, WakeFailure } from "./entries.ts";
export { ignoreCodes } from "./errors.ts";
export { isInItem, mayTakeEvents, ownPostOf, untakenEvents, winnerOf } from "./queries/events.ts";
export { endedBadly } from "./queries/failure.ts";
export {
  hasJustAsked,
  isAwaiting,
  owedBy,
  pendingWaits,
  queuedFor,
  unreadBehindQuestions,
} from "./queries/messages.ts";
export { type Move, nextMove, type OwnQuestionStatus } from "./queries/next-move.ts";
export { peerKey, peerName, peerStateOf, peersOf } from "./queries/peers.ts";
export { mayStart, routeBetween } from "./queries/routes.ts";
export { holdOf, isGivenUp, isOpen, isSuspension, parks, wakeTimeOf } from "./queries/run.ts";
export {
  canComplete,
  canEndCall,
  canEndStage,
  isUnderWay,
  stageAround,
  stageOfRun,
} from "./queries/sections.ts";
export { refuse } from "./refusal.ts";
export { namesOwed, resultRefusal, turnRefusal } from "./rules/agent-calls.ts";
export { replyData } from "./rules/requests.ts";
export { liveRetryRefusal } from "./rules/retries.ts";
export { noRoomWarning, sizeRefusal } from "./rules/sending.ts";
export { laterRefusal, restartOf } from "./rules/start-attempt.ts";
export { askedOf } from "./rules/submission.ts";
export { upgradeRefusal } from "./rules/upgrades.ts";
export { loadHistory, type SnapshotMark } from "./snapshots/load-history.ts";
export { type FoldedState, loadState } from "./snapshots/load-state.ts";
export { saveSnapshot } from "./snapshots/save-snapshot.ts";
export type { PendingRetry } from "./state.ts";
export { routeKey } from "./state.ts";
export { commandName } from "./steps/command-name.ts";
export { describeStep, itemKeysAround } from "./steps/describe.ts";
export { itemsOf, listItems } from "./steps/items.ts";
export { pendingOverrulings, planOverruling, undoAssumptions } from "./steps/overruling.ts";
export {
  type AskedTurn,
  droppedPrompts,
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
  isWithin,
  itemsAround,
  LOOP,
  parseStepId,
  passOf,
  passPath,
  type StepKind,
  stageStep,
} from "./steps/step-id.ts";
export { StepIndex } from "./steps/step-index.ts";
export { earliest } from "./values/duration.ts";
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
} from "./values/names.ts";
export { nestingProblem, tooDeep } from "./values/nesting.ts";
export { PERMISSION_OPTIONS, permits, pickOption } from "./values/question.ts";
export { awfCommand, retryCommand, shellWords } from "./values/shell-words.ts";
export { ACTIVE_CHARACTERS, escapeControls, firstFew, utf8Length } from "./values/text.ts";
export { formatCost, formatTokens, hasUsage, knownCost } from "./values/usage.ts";
export { Charges } from "./views/charges.ts";
export { RunHistory } from "./views/run-history.ts";
export { byActivity, needsYou } from "./views/summaries.ts";
export type { Checkpoint, PendingRestore, SavedFiles } from "./workspace/checkpoints.ts";
export type {
  CheckEnd,
  CheckEntry,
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
} from "./workspace/outcome.ts";
export { WorktreeHistory, type WorktreeUse } from "./workspace/worktree-history.ts";
export type {
  ConfinedFolder,
  UnfinishedWorktree,
  WorktreeRecord,
  WorktreeState,
} from "./workspace/worktrees.ts";
export { recordedPath, worktreePath } from "./workspace/worktrees.ts";
