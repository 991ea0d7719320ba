import { randomUUID } from "node:crypto";
import { type NotifyCursor, oldestCursor } from "@awf/client/internal";
import { reportStep } from "@awf/client/internal/next-steps";
import type { Notes } from "@awf/core";
import type { NotifyItem } from "@awf/workflow";
import type { Warn } from "../loading/load-file.ts";
import { type Pending, placeOf, readBacklog, type Source } from "./backlog.ts";
import { Cursor } from "./cursor.ts";
import { isQuiet, quietUntil } from "./quiet-hours.ts";
import { backoffMs, LONGEST_BACKOFF_MS, SEND_MS, send } from "./send.ts";
import type { Target } from "./target.ts";
import { withLinks } from "./with-links.ts";
import { withSummary } from "./wording.ts";

/** The lease is renewed before each send, and must outlast that send. */
const LEASE_MS = 2 * SEND_MS;
/** Older notifications go into a digest, so that a target which comes back is not flooded. */
const STALE_MS = 24 * 3_600_000;
/**
 * A cursor with nothing to send is still advanced after this many entries, to keep each pass short.
 */
const IDLE_ENTRIES = 500;

export interface DeliveryContext extends Source {
  readonly notes: Notes;
  readonly warn: Warn;
  /** Cuts a send short, and leaves its item to another process. */
  readonly stop: AbortSignal;
}

/** Why a target's notifications are still pending, and when that may change. */
export type Delay =
  | { readonly by: "backoff" | "quiet-hours" | "another-process"; readonly until: number }
  /**
   * Only a process that has the variable can send them. `seq` is the newest notification's
   * position.
   */
  | { readonly by: "unset-variable"; readonly seq: number; readonly until?: undefined };

/**
 * Sends a target all that it can be sent now. Returns `undefined` once the target is up to date.
 */
export async function deliverTo(
  target: Target,
  context: DeliveryContext,
  earlier?: Delay,
): Promise<Delay | undefined> {
  const { store, notes, stop } = context;
  for (;;) {
    const cursor = await Cursor.of(target, store, notes);
    if (target.destination.kind === "unset") {
      // Any of the record's cursors may be this target's own.
      const after = (await oldestCursor(store)) ?? cursor.value.seq;
      const known = earlier?.by === "unset-variable" && earlier.seq > after ? earlier : undefined;
      const newest = (await readBacklog(context, target.on, known?.seq ?? after)).pending.at(-1);
      return newest ? { by: "unset-variable", seq: newest.seq } : known;
    }

    const { seq, quietThrough } = cursor.value;
    const { pending, through, skipped } = await readBacklog(context, target.on, seq);
    const last = pending.at(-1);
    if (!last) {
      if (skipped || through - seq > IDLE_ENTRIES) await cursor.write({ seq: through });
      return undefined;
    }
    const delay = delayOf(target, cursor.value, Date.now());
    if (delay?.by === "quiet-hours" && quietThrough !== last.seq)
      await cursor.write({ ...cursor.value, quietThrough: last.seq });
    if (delay) return delay;
    if (stop.aborted) return { by: "another-process", until: Date.now() };
    await sendUnderLease(target, cursor, pending, context);
  }
}

/** A time further ahead than awf ever sets must have come from a wrong clock, so it is ignored. */
function delayOf(
  { quiet }: Target,
  { lease, retryAt = 0 }: NotifyCursor,
  now: number,
): Delay | undefined {
  const isAhead = (time: number, mostMs: number) => now < time && time <= now + 2 * mostMs;
  if (lease && isAhead(lease.until, LEASE_MS)) return { by: "another-process", until: lease.until };
  const until = quietUntil(quiet, now);
  if (until !== undefined) return { by: "quiet-hours", until };
  return isAhead(retryAt, LONGEST_BACKOFF_MS) ? { by: "backoff", until: retryAt } : undefined;
}

/**
 * Stops early on a failure, or when another process takes the cursor. The cursor then shows which.
 */
async function sendUnderLease(
  target: Target,
  cursor: Cursor,
  pending: readonly Pending[],
  context: DeliveryContext,
): Promise<void> {
  const { stop, warn } = context;
  const holder = randomUUID();
  let progress: NotifyCursor = { ...cursor.value, lease: undefined };
  for (const { seq, item } of withDigest(target, progress, pending, context)) {
    if (stop.aborted || isQuiet(target.quiet, Date.now())) break;
    const lease = { holder, until: Date.now() + LEASE_MS };
    if (!(await cursor.write({ ...progress, lease }))) return;
    const linked = item && (await withLinks(item, target.origin, context));
    const failure = linked && (await send(target.destination, linked, stop));
    if (!failure) {
      progress = { seq, quietThrough: progress.quietThrough };
      continue;
    }
    if (stop.aborted) break;
    const { failures = 0 } = progress;
    if (failures === 0)
      warn(`${target.name} was not told, and will be tried again: ${failure.why}`);
    const retryAt = Date.now() + backoffMs(failure, failures);
    progress = { ...progress, failures: failures + 1, retryAt };
    break;
  }
  await cursor.write(progress);
}

/**
 * Replaces the delayed notifications with one digest. If they were all questions that have since
 * closed, the digest has no `item` and only advances the cursor.
 */
function withDigest(
  { quiet }: Target,
  { quietThrough = 0 }: NotifyCursor,
  pending: readonly Pending[],
  source: Source,
): readonly { readonly seq: number; readonly item?: NotifyItem }[] {
  const now = Date.now();
  const hasWaited = ({ seq, item }: Pending) =>
    seq <= quietThrough ||
    isQuiet(quiet, Date.parse(item.at)) ||
    Date.parse(item.at) < now - STALE_MS;
  const last = pending.findLast(hasWaited);
  if (!last) return pending;
  const items = pending.flatMap(({ seq, item }) => (seq <= last.seq && !item.closed ? item : []));
  const { command } = reportStep(placeOf(source));
  const at = new Date(now).toISOString();
  const digest = withSummary({ v: 1, kind: "digest", at, items, command });
  return [
    { seq: last.seq, item: items.length > 0 ? digest : undefined },
    ...pending.filter(({ seq }) => seq > last.seq),
  ];
}
