import type { Entry, InboxItem } from "@awf/core";
import { type Client, createClient } from "./client.ts";
import type { DiffDescription, DiffOptions } from "./diffs/describe-diff.ts";
import type { FollowOptions, InboxOptions } from "./inbox/inbox.ts";
import type { RecordOptions } from "./record/record.ts";
import type { RunOptions } from "./record/run-lookup.ts";
import type { Report, ReportOptions } from "./report/report.ts";
import type { CancelOptions, CancelResult } from "./runs/cancel.ts";
import type { DescribeOptions, RunDescription } from "./runs/describe-run.ts";
import type { EntriesOptions } from "./runs/entries.ts";
import type { RunListing, RunsOptions } from "./runs/runs.ts";
import type { EmitOptions, EmitResult } from "./sending/emit.ts";
import type { Receipt, ReplyOrConfirmOptions, SendOptions } from "./sending/messages.ts";
import type { TurnDescription, TurnOptions } from "./turns/describe-turn.ts";
import type { Waking } from "./wake.ts";

// Each function makes a client, calls its method of the same name, and closes it.

/** The items there are, oldest first. Rejects with the signal's reason when that aborts. */
export function inbox(options: InboxOptions = {}): Promise<InboxItem[]> {
  return once(options, (client) => client.inbox(options));
}

/** The items there are, then each as it arrives. Ends only when `signal` aborts. */
export function follow(options: FollowOptions = {}): AsyncIterable<InboxItem> {
  return streamOnce(options, (client) => client.follow(options));
}

/** Answers a question. The first answer wins, and any other is refused `expired`. */
export function reply(options: ReplyOrConfirmOptions): Promise<Receipt> {
  return once(options, (client) => client.reply(options));
}

/** Messages an agent first, if its route allows that. */
export function send(options: SendOptions): Promise<Receipt> {
  return once(options, (client) => client.send(options));
}

/** Sends an event to a run, and wakes it. An unknown name, or bad data, is refused `event`. */
export function emit(options: EmitOptions): Promise<EmitResult> {
  return once(options, (client) => client.emit(options));
}

/** What needs you, what failed, what is ready, what is under way, and what it cost. */
export function report(options: ReportOptions = {}): Promise<Report> {
  return once(options, (client) => client.report(options));
}

/** The runs, oldest first unless `order` says otherwise. */
export function runs(options: RunsOptions = {}): Promise<RunListing[]> {
  return once(options, (client) => client.runs(options));
}

/** A run's status, attempts, stages, agents and open questions. */
export function describeRun(options: DescribeOptions): Promise<RunDescription> {
  return once(options, (client) => client.describeRun(options));
}

/** One turn of an agent: its prompt, what it said and ran, and its result or failure. */
export function describeTurn(options: TurnOptions): Promise<TurnDescription> {
  return once(options, (client) => client.describeTurn(options));
}

/** The changes in a run's worktrees, one for each. Reads only the record and git's objects. */
export function diff(options: DiffOptions): Promise<DiffDescription[]> {
  return once(options, (client) => client.diff(options));
}

/** A run's whole record, oldest first. */
export function entries(options: EntriesOptions): AsyncIterable<Entry> {
  return streamOnce(options, (client) => client.entries(options));
}

/** Ends a run, and its open questions with it. */
export function cancel(options: CancelOptions): Promise<CancelResult> {
  return once(options, (client) => client.cancel(options));
}

/**
 * Starts the next attempt of a run that is due, detached. Resolves once that has replayed its record
 * or is held, and at most ten seconds after it started.
 */
export function wake(options: RunOptions): Promise<Waking> {
  return once(options, (client) => client.wake(options));
}

async function once<Result>(
  options: RecordOptions,
  call: (client: Client) => Promise<Result>,
): Promise<Result> {
  const client = createClient(options);
  try {
    return await call(client);
  } finally {
    await client.close();
  }
}

async function* streamOnce<Item>(
  options: RecordOptions,
  call: (client: Client) => AsyncIterable<Item>,
): AsyncIterable<Item> {
  const client = createClient(options);
  try {
    yield* call(client);
  } finally {
    await client.close();
  }
}
