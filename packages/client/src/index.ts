export type { Duration, Entry, Hold, InboxItem, Item, RunStatus, UnreadMessage } from "@awf/core";
export type { AssumptionDescription } from "./assumptions/describe-assumptions.ts";
export { type Client, createClient } from "./client.ts";
export type { DiffDescription, DiffOptions } from "./diffs/describe-diff.ts";
export type { FollowOptions, InboxOptions } from "./inbox/inbox.ts";
export type { NextStep } from "./next-steps/steps.ts";
export type { RecordOptions } from "./record/record.ts";
export type { RunOptions } from "./record/run-lookup.ts";
export { isRefusal, RefusalError } from "./refusal-error.ts";
export type {
  AssumptionRow,
  CostRow,
  FailedRow,
  NeedsYouRow,
  ReadyRow,
  Report,
  ReportOptions,
  ReportRow,
  UnderWayRow,
} from "./report/report.ts";
export type { CancelOptions, CancelResult } from "./runs/cancel.ts";
export type { ItemDescription } from "./runs/describe-items.ts";
export type {
  AgentDescription,
  DescribeOptions,
  LogLine,
  RunDescription,
} from "./runs/describe-run.ts";
export type { EntriesOptions } from "./runs/entries.ts";
export type { RunListing, RunsOptions } from "./runs/runs.ts";
export type { SkippedEvent } from "./runs/skipped-events.ts";
export type { EmitOptions, EmitResult } from "./sending/emit.ts";
export type {
  Receipt,
  ReplyOptions,
  ReplyOrConfirmOptions,
  SendOptions,
} from "./sending/messages.ts";
export {
  cancel,
  describeRun,
  describeTurn,
  diff,
  emit,
  entries,
  follow,
  inbox,
  reply,
  report,
  runs,
  send,
  wake,
} from "./single-calls.ts";
export { keepTicking, type Ticked, tick } from "./tick.ts";
export type { TurnDescription, TurnOptions } from "./turns/describe-turn.ts";
export type { CheckRun, TurnSummary } from "./turns/turn-history.ts";
export type { Waking } from "./wake.ts";
