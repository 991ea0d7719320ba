export { apply } from "./apply.ts";
export type {
  AgentMessage,
  AskingRequest,
  AttemptCommand,
  Command,
  CommandOf,
  Fact,
  HolderMessage,
  InTurn,
  LaterAttempt,
  OutsideCommand,
} from "./commands.ts";
export type { Clock } from "./contracts/clock.ts";
export type { NextLook, Pool, PoolWorker, Scheduler, StoreProvider } from "./contracts/cluster.ts";
export type { Note, Notes } from "./contracts/notes.ts";
export {
  type AppendResult,
  type Change,
  type InboxQuery,
  type InboxScope,
  type LatestFilter,
  type Leases,
  maySyncLater,
  type RunFilter,
  type RunSummary,
  type Snapshots,
  type Store,
  type StoredEntry,
} from "./contracts/store.ts";
export { type Decision, decide } from "./decide.ts";
export type {
  AgentRuntime,
  AskedAttempt,
  Asking,
  AttemptProcess,
  AttemptStart,
  Batch,
  CallingPane,
  Cause,
  Contender,
  Ending,
  Entry,
  EntryBody,
  EntryOf,
  Envelope,
  ExpiryReason,
  Grant,
  Hold,
  Launch,
  Message,
  OnLimit,
  OpenRequest,
  OperationOutcome,
  OperationStart,
  OwnQuestion,
  OwnQuestionEnd,
  RequestEnd,
  Rewind,
  RunEvent,
  SessionChange,
  SessionRecord,
  SourceLine,
  StageResult,
  StepError,
  Task,
  TaskNotes,
  ToolCall,
  TurnEnd,
  TurnKind,
  Via,
  Winner,
} from "./entries.ts";
export { AwfError, isAwfError, messageOf } from "./errors.ts";
export { LIMITS } from "./limits.ts";
export type { UnreadMessage } from "./queries/messages.ts";
export type { Peer, PeerState } from "./queries/peers.ts";
export { type RunStatus, statusOf } from "./queries/run.ts";
export type {
  AgentRefusalCode,
  AttemptRefusalCode,
  HolderRefusalCode,
  Refusal,
} from "./refusal.ts";
export { type RecordListener, RunRecord } from "./run-record.ts";
export {
  type AgentState,
  type EndedQuestion,
  type FailedItem,
  type ItemPost,
  initialState,
  type Letter,
  type OpenQuestion,
  type OperationState,
  type ParticipantState,
  type QuestionEnd,
  type Route,
  type RunState,
  type Sent,
  type Wait,
} from "./state.ts";
export type { Item } from "./steps/items.ts";
export { type Duration, formatDuration, parseDuration } from "./values/duration.ts";
export type { Json, JsonObject } from "./values/json.ts";
export { AWF, parseRunRef, runRef, USER } from "./values/names.ts";
export type { Question } from "./values/question.ts";
export type { SandboxSpec } from "./values/sandbox.ts";
export { addUsage, NO_USAGE, totalTokens, type Usage } from "./values/usage.ts";
export {
  type EntryIndex,
  entryIndexOf,
  type InboxFact,
  type InboxItem,
  inboxItemOf,
} from "./views/inbox.ts";
export { summaryOf } from "./views/summaries.ts";
export {
  type AttemptSpan,
  type CallSpan,
  type Compaction,
  History,
  type Operation,
  type StageSpan,
  Timeline,
} from "./views/timeline.ts";

// These were released, so they stay. awf's own packages should import them from `./internal`.

export type { Overruled } from "./assumptions/assumption.ts";
export {
  /** @deprecated Internal to awf. */
  winnerOf,
} from "./queries/events.ts";
export {
  /** @deprecated Internal to awf. */
  messagesSettled,
  /** @deprecated Internal to awf. */
  owedBy,
  /** @deprecated Internal to awf. */
  pendingWaits,
  /** @deprecated Internal to awf. */
  queuedFor,
} from "./queries/messages.ts";
export {
  /** @deprecated Internal to awf. */
  peerStateOf,
  /** @deprecated Internal to awf. */
  peersOf,
} from "./queries/peers.ts";
export {
  /** @deprecated Internal to awf. */
  mayStart,
  /** @deprecated Internal to awf. */
  openRoutesOf,
  /** @deprecated Internal to awf. */
  questionsOn,
  /** @deprecated Internal to awf. */
  routeBetween,
} from "./queries/routes.ts";
export {
  /** @deprecated Internal to awf. */
  isGivenUp,
  /** @deprecated Internal to awf. */
  isOpen,
  /** @deprecated Internal to awf. */
  isSuspension,
  /** @deprecated Internal to awf. */
  parks,
  /** @deprecated Internal to awf. */
  wakeTimeOf,
} from "./queries/run.ts";
export {
  /** @deprecated Internal to awf. */
  canComplete,
} from "./queries/sections.ts";
export {
  /** @deprecated Internal to awf. */
  refuse,
} from "./refusal.ts";
export {
  /** @deprecated Internal to awf. */
  resultRefusal,
  /** @deprecated Internal to awf. */
  turnRefusal,
} from "./rules/agent-calls.ts";
export {
  /** @deprecated Internal to awf. */
  sizeRefusal,
} from "./rules/sending.ts";
export {
  /** @deprecated Internal to awf. */
  routeKey,
} from "./state.ts";
export {
  /** @deprecated Internal to awf. */
  stageStep,
} from "./steps/step-id.ts";
export {
  /** @deprecated Internal to awf. */
  earliest,
} from "./values/duration.ts";
export {
  /** @deprecated Internal to awf. */
  keyProblem,
  /** @deprecated Internal to awf. */
  nameProblem,
} from "./values/names.ts";
export {
  /** @deprecated Internal to awf. */
  PERMISSION_OPTIONS,
  /** @deprecated Internal to awf. */
  permits,
  /** @deprecated Internal to awf. */
  pickOption,
} from "./values/question.ts";
export {
  /** @deprecated Internal to awf. */
  utf8Length,
} from "./values/text.ts";
export type { PassedCheck } from "./workspace/checks.ts";
export type { CommandSpan } from "./workspace/command-history.ts";
export type { ShellCommand } from "./workspace/commands.ts";
export type { LandingSpan } from "./workspace/landing-history.ts";
