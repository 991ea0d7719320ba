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

/**
 * Reads the inbox, oldest item first: questions, messages, answers, holds and endings. Give
 * `open: true` for only the questions that still wait. If `signal` aborts, rejects with its reason.
 *
 * This opens the record for one call. For many calls, use `createClient`.
 *
 * @example
 * ```ts
 * for (const item of await inbox({ open: true })) console.log(item.ref, item.kind);
 * ```
 */
export function inbox(options: InboxOptions = {}): Promise<InboxItem[]> {
  return once(options, (client) => client.inbox(options));
}

/**
 * Yields the inbox's items, and then each new item as it arrives. Ends only when `signal` aborts.
 *
 * This opens the record for one call. For many calls, use `createClient`.
 *
 * @example
 * ```ts
 * for await (const item of follow({ as: "lead" })) {
 *   if (item.kind === "message") console.log(`${item.from}: ${item.text}`);
 * }
 * ```
 */
export function follow(options: FollowOptions = {}): AsyncIterable<InboxItem> {
  return streamOnce(options, (client) => client.follow(options));
}

/**
 * Answers an open question or request, and wakes the run if it is parked. The answer is on disk
 * when this resolves. The first answer wins: a later one is refused with the code `expired`.
 *
 * This opens the record for one call. For many calls, use `createClient`.
 *
 * @example
 * ```ts
 * await reply({ run: "tickets/tonight", agent: "dev", text: "Keep the old API." });
 * ```
 */
export function reply(options: ReplyOrConfirmOptions): Promise<Receipt> {
  return once(options, (client) => client.reply(options));
}

/**
 * Sends an agent a message that it did not ask for, and wakes the run if it is parked. The message
 * is refused with the code `no-route` unless a route lets the participant write first.
 *
 * This opens the record for one call. For many calls, use `createClient`.
 *
 * @example
 * ```ts
 * await send({ run: "tickets/tonight", agent: "dev", text: "Skip ABC-3." });
 * ```
 */
export function send(options: SendOptions): Promise<Receipt> {
  return once(options, (client) => client.send(options));
}

/**
 * Sends an event to a run, and wakes the run. An unknown event, or data that does not fit, is
 * refused with the code `event`. If the run has completed, this resolves with the outcome
 * `refused`.
 *
 * This opens the record for one call. For many calls, use `createClient`.
 *
 * @example
 * ```ts
 * await emit({ run: "pr/42", event: "ci-failed", data: { log: "…" }, eventId: "job-7" });
 * ```
 */
export function emit(options: EmitOptions): Promise<EmitResult> {
  return once(options, (client) => client.emit(options));
}

/**
 * Gives what `awf report` shows: what needs you, what failed, what is ready, what is under way, and
 * what it all cost.
 *
 * This opens the record for one call. For many calls, use `createClient`.
 *
 * @example
 * ```ts
 * const { needsYou, failed } = await report({ since: "12h" });
 * ```
 */
export function report(options: ReportOptions = {}): Promise<Report> {
  return once(options, (client) => client.report(options));
}

/**
 * Lists the runs, oldest first unless `order` says otherwise.
 *
 * This opens the record for one call. For many calls, use `createClient`.
 *
 * @example
 * ```ts
 * const waiting = await runs({ only: "needs-you" });
 * ```
 */
export function runs(options: RunsOptions = {}): Promise<RunListing[]> {
  return once(options, (client) => client.runs(options));
}

/**
 * Describes one run: its status, attempts, stages, items, agents and open questions. A run that
 * does not exist is refused with the code `no-run`.
 *
 * This opens the record for one call. For many calls, use `createClient`.
 *
 * @example
 * ```ts
 * const { outcome, questions } = await describeRun({ run: "tickets/tonight" });
 * ```
 */
export function describeRun(options: DescribeOptions): Promise<RunDescription> {
  return once(options, (client) => client.describeRun(options));
}

/**
 * Describes one turn of an agent: its prompt, what the agent said and ran, and its result. An agent
 * that the run lacks is refused with the code `unknown-agent`, and a turn with `usage`.
 *
 * This opens the record for one call. For many calls, use `createClient`.
 *
 * @example
 * ```ts
 * const { prompt } = await describeTurn({ run: "tickets/tonight", agent: "dev", turn: 1 });
 * ```
 */
export function describeTurn(options: TurnOptions): Promise<TurnDescription> {
  return once(options, (client) => client.describeTurn(options));
}

/**
 * Gives the changes in a run's worktrees, one entry for each. It reads only the record and git's
 * objects, so the worktrees need not exist any more. A run with no worktree is refused with the
 * code `usage`.
 *
 * This opens the record for one call. For many calls, use `createClient`.
 *
 * @example
 * ```ts
 * const [changes] = await diff({ run: "tickets/tonight", of: "ABC-1" });
 * ```
 */
export function diff(options: DiffOptions): Promise<DiffDescription[]> {
  return once(options, (client) => client.diff(options));
}

/**
 * Yields the entries of a run's record, oldest first, as `awf logs --json` prints them.
 *
 * This opens the record for one call. For many calls, use `createClient`.
 *
 * @example
 * ```ts
 * for await (const entry of entries({ run: "tickets/tonight" })) console.log(entry.type);
 * ```
 */
export function entries(options: EntriesOptions): AsyncIterable<Entry> {
  return streamOnce(options, (client) => client.entries(options));
}

/**
 * Cancels a run, and closes its open questions. Waits up to `wait` for a live attempt to end.
 *
 * This opens the record for one call. For many calls, use `createClient`.
 *
 * @example
 * ```ts
 * const { status } = await cancel({ run: "tickets/tonight" });
 * ```
 */
export function cancel(options: CancelOptions): Promise<CancelResult> {
  return once(options, (client) => client.cancel(options));
}

/**
 * Starts the next attempt of a run in the background, if the run is due. Then waits up to ten
 * seconds to see whether the run is held. A wake that fails resolves too, with the outcome
 * `failed`.
 *
 * This opens the record for one call. For many calls, use `createClient`.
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
