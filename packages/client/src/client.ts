import type { Entry, InboxItem } from "@awf/core";
import type { DiffDescription, DiffOptions } from "./diffs/describe-diff.ts";
import type { KnownSizes } from "./diffs/item-sizes.ts";
import { type FollowOptions, followInbox, type InboxOptions, readInbox } from "./inbox/inbox.ts";
import { Calls } from "./record/calls.ts";
import type { RecordOptions } from "./record/record.ts";
import type { RunOptions } from "./record/run-lookup.ts";
import type { Report, ReportOptions } from "./report/report.ts";
import { type CancelOptions, type CancelResult, cancelRun } from "./runs/cancel.ts";
import type { DescribeOptions, RunDescription } from "./runs/describe-run.ts";
import { type EntriesOptions, readEntries } from "./runs/entries.ts";
import { listRuns, type RunListing, type RunsOptions } from "./runs/runs.ts";
import { type EmitOptions, type EmitResult, sendEvent } from "./sending/emit.ts";
import {
  type Receipt,
  type ReplyOrConfirmOptions,
  type SendOptions,
  sendMessage,
  sendReply,
} from "./sending/messages.ts";
import type { TurnDescription, TurnOptions } from "./turns/describe-turn.ts";
import { type Waking, wakeRun } from "./wake.ts";

/** A function's options, less those that choose the record: the client has chosen it. */
type Own<Options> = Omit<Options, keyof RecordOptions>;

/** One record, kept open. A call that is turned down rejects with an error that `isRefusal` knows. */
export interface Client {
  /** The items there are, oldest first. Rejects with the signal's reason when that aborts. */
  inbox(options?: Own<InboxOptions>): Promise<InboxItem[]>;
  /** The items there are, then each as it arrives. Ends when `signal` aborts or the client closes. */
  follow(options?: Own<FollowOptions>): AsyncIterable<InboxItem>;
  /** Answers a question. The first answer wins, and any other is refused `expired`. */
  reply(options: Own<ReplyOrConfirmOptions>): Promise<Receipt>;
  /** Messages an agent first, if its route allows that. */
  send(options: Own<SendOptions>): Promise<Receipt>;
  /** Sends an event to a run, and wakes it. An unknown name, or bad data, is refused `event`. */
  emit(options: Own<EmitOptions>): Promise<EmitResult>;
  /** What needs you, what failed, what is ready, what is under way, and what it cost. */
  report(options?: Own<ReportOptions>): Promise<Report>;
  /** The runs, oldest first unless `order` says otherwise. */
  runs(options?: Own<RunsOptions>): Promise<RunListing[]>;
  /** A run's status, attempts, stages, agents and open questions. */
  describeRun(options: Own<DescribeOptions>): Promise<RunDescription>;
  /** One turn of an agent: its prompt, what it said and ran, and its result or failure. */
  describeTurn(options: Own<TurnOptions>): Promise<TurnDescription>;
  /** The changes in a run's worktrees, one for each. Reads only the record and git's objects. */
  diff(options: Own<DiffOptions>): Promise<DiffDescription[]>;
  /** A run's whole record, oldest first. */
  entries(options: Own<EntriesOptions>): AsyncIterable<Entry>;
  /** Ends a run, and its open questions with it. */
  cancel(options: Own<CancelOptions>): Promise<CancelResult>;
  /** Starts the next attempt of a run that is due, and waits up to ten seconds to see if it is held. */
  wake(options: Own<RunOptions>): Promise<Waking>;
  /**
   * Ends each `follow` and `entries`, and rejects each `inbox` that is waiting. Lets the other calls
   * finish, and then closes the record, unless that was handed in as `store`. Later calls are
   * refused `usage`. Closing twice does no harm.
   */
  close(): Promise<void>;
}

/**
 * A client that keeps its record open until `close()`. The first call opens the record, which need
 * not exist yet. An idle client keeps no process alive.
 *
 * @example
 * ```ts
 * const client = createClient({ cwd: "/srv/shop" });
 * try {
 *   for (const item of await client.inbox({ open: true })) {
 *     if (item.kind !== "message") continue;
 *     await client.reply({ run: item.ref, agent: item.from, to: item.id, text: "Go ahead." });
 *   }
 * } finally {
 *   await client.close();
 * }
 * ```
 */
export function createClient({ cwd, runRoot, store }: RecordOptions = {}): Client {
  const calls = new Calls({ cwd, runRoot, store });
  const sizes: KnownSizes = new Map();
  return {
    inbox: (options = {}) =>
      calls.run((record, signal) => readInbox(record, { ...options, signal }), options.signal),
    follow: (options = {}) =>
      calls.stream((record, signal) => followInbox(record, { ...options, signal }), options.signal),
    reply: (options) => calls.run((record) => sendReply(record, options)),
    send: (options) => calls.run((record) => sendMessage(record, options)),
    emit: (options) => calls.run((record) => sendEvent(record, {}, options)),
    report: (options = {}) =>
      calls.run(async (record) =>
        (await import("./report/read-report.ts")).readReport(record, options, { sizes }),
      ),
    runs: (options = {}) => calls.run((record) => listRuns(record, options)),
    // These three are loaded when called, so that a reply loads neither their code nor git's.
    describeRun: (options) =>
      calls.run(async (record) =>
        (await import("./runs/describe-run.ts")).readDescription(record, options, sizes),
      ),
    describeTurn: (options) =>
      calls.run(async (record) =>
        (await import("./turns/describe-turn.ts")).readTurn(record, options),
      ),
    diff: (options) =>
      calls.run(async (record) =>
        (await import("./diffs/describe-diff.ts")).describeDiffs(record, options),
      ),
    entries: (options) =>
      calls.stream((record, signal) => readEntries(record, { ...options, signal }), options.signal),
    cancel: (options) => calls.run((record) => cancelRun(record, options)),
    wake: (options) => calls.run((record) => wakeRun(record, options.run)),
    close: () => calls.close(),
  };
}
