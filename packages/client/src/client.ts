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

/** A function's options without those that choose the record, since the client has chosen one. */
type Own<Options> = Omit<Options, keyof RecordOptions>;

/**
 * Reads and answers the runs in one record. `createClient` makes one.
 *
 * If awf refuses a call, the call rejects with an error for which `isRefusal` is true.
 */
export interface Client {
  /**
   * Reads the inbox, oldest item first: questions, messages, answers, holds and endings. Give
   * `open: true` for only the questions that still wait. If `signal` aborts, rejects with its
   * reason.
   *
   * @example
   * ```ts
   * for (const item of await client.inbox({ open: true })) console.log(item.ref, item.kind);
   * ```
   */
  inbox(options?: Own<InboxOptions>): Promise<InboxItem[]>;
  /**
   * Yields the inbox's items, and then each new item as it arrives. Ends only when `signal` aborts
   * or the client closes.
   *
   * @example
   * ```ts
   * for await (const item of client.follow({ as: "lead" })) {
   *   if (item.kind === "message") console.log(`${item.from}: ${item.text}`);
   * }
   * ```
   */
  follow(options?: Own<FollowOptions>): AsyncIterable<InboxItem>;
  /**
   * Answers an open question or request, and wakes the run if it is parked. The answer is on disk
   * when this resolves. The first answer wins: a later one is refused with the code `expired`.
   *
   * @example
   * ```ts
   * await client.reply({ run: "tickets/tonight", agent: "dev", text: "Keep the old API." });
   * ```
   */
  reply(options: Own<ReplyOrConfirmOptions>): Promise<Receipt>;
  /**
   * Sends an agent a message that it did not ask for, and wakes the run if it is parked. The
   * message is refused with the code `no-route` unless a route lets the participant write first.
   *
   * @example
   * ```ts
   * await client.send({ run: "tickets/tonight", agent: "dev", text: "Skip ABC-3." });
   * ```
   */
  send(options: Own<SendOptions>): Promise<Receipt>;
  /**
   * Sends an event to a run, and wakes the run. An unknown event, or data that does not fit, is
   * refused with the code `event`. If the run has completed, this resolves with the outcome
   * `refused`.
   *
   * @example
   * ```ts
   * await client.emit({ run: "pr/42", event: "ci-failed", data: { log: "…" }, eventId: "job-7" });
   * ```
   */
  emit(options: Own<EmitOptions>): Promise<EmitResult>;
  /**
   * Gives what `awf report` shows: what needs you, what failed, what is ready, what is under way,
   * and what it all cost.
   *
   * @example
   * ```ts
   * const { needsYou, failed } = await client.report({ since: "12h" });
   * ```
   */
  report(options?: Own<ReportOptions>): Promise<Report>;
  /**
   * Lists the runs, oldest first unless `order` says otherwise.
   *
   * @example
   * ```ts
   * const waiting = await client.runs({ only: "needs-you" });
   * ```
   */
  runs(options?: Own<RunsOptions>): Promise<RunListing[]>;
  /**
   * Describes one run: its status, attempts, stages, items, agents and open questions. A run that
   * does not exist is refused with the code `no-run`.
   *
   * @example
   * ```ts
   * const { outcome, questions } = await client.describeRun({ run: "tickets/tonight" });
   * ```
   */
  describeRun(options: Own<DescribeOptions>): Promise<RunDescription>;
  /**
   * Describes one turn of an agent: its prompt, what the agent said and ran, and its result. An
   * agent that the run lacks is refused with the code `unknown-agent`, and a turn with `usage`.
   *
   * @example
   * ```ts
   * const { prompt } = await client.describeTurn({ run: "tickets/tonight", agent: "dev", turn: 1 });
   * ```
   */
  describeTurn(options: Own<TurnOptions>): Promise<TurnDescription>;
  /**
   * Gives the changes in a run's worktrees, one entry for each. It reads only the record and git's
   * objects, so the worktrees need not exist any more. A run with no worktree is refused with the
   * code `usage`.
   *
   * @example
   * ```ts
   * const [changes] = await client.diff({ run: "tickets/tonight", of: "ABC-1" });
   * ```
   */
  diff(options: Own<DiffOptions>): Promise<DiffDescription[]>;
  /**
   * Yields the entries of a run's record, oldest first, as `awf logs --json` prints them.
   *
   * @example
   * ```ts
   * for await (const entry of client.entries({ run: "tickets/tonight" })) console.log(entry.type);
   * ```
   */
  entries(options: Own<EntriesOptions>): AsyncIterable<Entry>;
  /**
   * Cancels a run, and closes its open questions. Waits up to `wait` for a live attempt to end.
   *
   * @example
   * ```ts
   * const { status } = await client.cancel({ run: "tickets/tonight" });
   * ```
   */
  cancel(options: Own<CancelOptions>): Promise<CancelResult>;
  /**
   * Starts the next attempt of a run in the background, if the run is due. Then waits up to ten
   * seconds to see whether the run is held. A wake that fails resolves too, with the outcome
   * `failed`.
   */
  wake(options: Own<RunOptions>): Promise<Waking>;
  /**
   * Closes the client. This ends each `follow` and `entries`, and rejects each `inbox` call that is
   * waiting. Other calls finish first. A `store` that you passed in stays open.
   *
   * Later calls are refused with the code `usage`. Closing twice does no harm.
   */
  close(): Promise<void>;
}

/**
 * Makes a client that keeps its record open until you call `close()`. The first call opens the
 * record, which need not exist yet. An idle client does not keep the process alive.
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
