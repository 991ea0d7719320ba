export { apply } from "./apply.ts";
export type { Clock } from "./clock.ts";
export type { NextLook, Pool, PoolWorker, Scheduler, StoreProvider } from "./cluster.ts";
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
export { type Decision, decide } from "./decide.ts";
export { type Duration, formatDuration, parseDuration } from "./duration.ts";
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
export {
  type EntryIndex,
  entryIndexOf,
  type InboxFact,
  type InboxItem,
  inboxItemOf,
} from "./inbox.ts";
export type { Json, JsonObject } from "./json.ts";
export { LIMITS } from "./limits.ts";
export { AWF, parseRunRef, runRef, USER } from "./names.ts";
export type { Note, Notes } from "./notes.ts";
export {
  type Peer,
  type PeerState,
  type RunStatus,
  statusOf,
  type UnreadMessage,
} from "./queries.ts";
export type { Question } from "./question.ts";
export type {
  AgentRefusalCode,
  AttemptRefusalCode,
  HolderRefusalCode,
  Refusal,
} from "./refusal.ts";
export { type RecordListener, RunRecord } from "./run-record.ts";
export type { SandboxSpec } from "./sandbox.ts";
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
  summaryOf,
} from "./store.ts";
export {
  type AttemptSpan,
  type CallSpan,
  type Compaction,
  History,
  type Operation,
  type StageSpan,
  Timeline,
} from "./timeline.ts";
export { addUsage, NO_USAGE, totalTokens, type Usage } from "./usage.ts";

// These were released, so they stay. awf's own packages should import them from `./internal`.

export type { Overruled } from "./assumptions/assumption.ts";
export {
  /** @deprecated Internal to awf. */
  earliest,
} from "./duration.ts";
export {
  /** @deprecated Internal to awf. */
  utf8Length,
} from "./limits.ts";
export {
  /** @deprecated Internal to awf. */
  keyProblem,
  /** @deprecated Internal to awf. */
  nameProblem,
} from "./names.ts";
export {
  /** @deprecated Internal to awf. */
  canComplete,
  /** @deprecated Internal to awf. */
  isGivenUp,
  /** @deprecated Internal to awf. */
  isOpen,
  /** @deprecated Internal to awf. */
  isSuspension,
  /** @deprecated Internal to awf. */
  mayStart,
  /** @deprecated Internal to awf. */
  messagesSettled,
  /** @deprecated Internal to awf. */
  openRoutesOf,
  /** @deprecated Internal to awf. */
  owedBy,
  /** @deprecated Internal to awf. */
  parks,
  /** @deprecated Internal to awf. */
  peerStateOf,
  /** @deprecated Internal to awf. */
  peersOf,
  /** @deprecated Internal to awf. */
  pendingWaits,
  /** @deprecated Internal to awf. */
  questionsOn,
  /** @deprecated Internal to awf. */
  queuedFor,
  /** @deprecated Internal to awf. */
  routeBetween,
  /** @deprecated Internal to awf. */
  wakeTimeOf,
  /** @deprecated Internal to awf. */
  winnerOf,
} from "./queries.ts";
export {
  /** @deprecated Internal to awf. */
  PERMISSION_OPTIONS,
  /** @deprecated Internal to awf. */
  permits,
  /** @deprecated Internal to awf. */
  pickOption,
} from "./question.ts";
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
export type { PassedCheck } from "./workspace/checks.ts";
export type { CommandSpan } from "./workspace/command-history.ts";
export type { ShellCommand } from "./workspace/commands.ts";
export type { LandingSpan } from "./workspace/landing-history.ts";
