import { setTimeout } from "node:timers/promises";
import { type Hold, isAwfError, LIMITS, messageOf, type RunSummary, type Store } from "@awf/core";
import { type FileStamps, haveChanged } from "./project/file-stamps.ts";
import { loadRun } from "./record/load-run.ts";
import { RecordHandle, type RecordOptions, withRecord } from "./record/record.ts";
import { repairRuns } from "./record/repair.ts";
import { otherMachine, startIfDue, type Waking, withHold } from "./wake.ts";

/** How often to tick. Polling the wall clock means that a sleeping machine causes no drift. */
const WATCH_MS = 1000;
/**
 * The delay after a failure, such as an unreadable record, so that it is not reported every second.
 */
const RETRY_MS = 30_000;
/** How many attempts may be starting at once. */
const CONCURRENCY = 4;

/** What a tick did with a run that was due or held, or with a record that it could not read. */
export interface Ticked {
  /** The folder of the record. */
  readonly runRoot: string;
  /** The run's name, `{workflow}/{id}`. Absent if the record could not be read. */
  readonly ref?: string;
  /** `held` is a held run that was not tried this time. A held run that was tried is `woken`. */
  readonly outcome: "woken" | "failed" | "held";
  /** The reason, with `failed`. */
  readonly why?: string;
  /** The refusal's code, such as `unsupported-version`, if a refusal caused `failed`. */
  readonly code?: string;
  /** Present if the run is held, whether or not it was tried. */
  readonly held?: Hold;
  /** With `woken`: `maxRuns` other runs are working, so the service starts this run in its turn. */
  readonly queued?: true;
}

/** What `keepTicking` remembers between ticks. The keys come from `keyOf`. */
interface TickMemory {
  /** Each run or record that has failed, with the time of its next try. */
  readonly retryAt: Map<string, number>;
  /** The holds that were already reported, with the files to watch on this machine. */
  readonly holds: Map<string, { readonly tryId: string; readonly files: FileStamps }>;
  /** Another tick will follow, which reports any hold and starts any queued run. */
  readonly watching: boolean;
  /** Another record has an answered run in the queue, so only such runs may start here. */
  readonly answeredOnly?: boolean;
}

/**
 * Does what `awf tick` does: wakes each run that is due, and each held run whose workflow's files
 * have changed. It visits every project, unless you name a record. A failure is a row of the
 * result, and does not reject.
 *
 * @example
 * ```ts
 * for (const { ref, outcome } of await tick({ cwd: "/srv/shop" })) console.log(ref, outcome);
 * ```
 */
export function tick(options: RecordOptions = {}): Promise<Ticked[]> {
  return tickAll(options, { retryAt: new Map(), holds: new Map(), watching: false });
}

/**
 * Calls `tick` every second, and yields its rows. A held run is yielded once for each try. Ends
 * only when `signal` aborts.
 *
 * @example
 * ```ts
 * for await (const { ref, outcome } of keepTicking()) console.log(ref, outcome);
 * ```
 */
export async function* keepTicking(
  options: RecordOptions & {
    /** Ends the iteration, with no error. */
    readonly signal?: AbortSignal;
  } = {},
): AsyncIterable<Ticked> {
  const { signal } = options;
  const memory: TickMemory = { retryAt: new Map(), holds: new Map(), watching: true };
  const { retryAt } = memory;
  while (!signal?.aborted) {
    for (const [key, until] of retryAt) if (until <= Date.now()) retryAt.delete(key);
    for (const ticked of await tickAll(options, memory)) {
      // The next tick reports the hold, and the hold's own backoff delays the next try.
      if (ticked.outcome === "failed" && ticked.held) continue;
      if (ticked.outcome === "failed")
        retryAt.set(keyOf(ticked.runRoot, ticked.ref), Date.now() + RETRY_MS);
      if (!ticked.queued) yield ticked;
    }
    await setTimeout(WATCH_MS, undefined, { signal }).catch(() => undefined);
  }
}

/** One tick of one record, for a caller that ticks again when something has changed. */
export async function tickOnce(record: RecordHandle, answeredOnly: boolean): Promise<Ticked[]> {
  const memory: TickMemory = { retryAt: new Map(), holds: new Map(), watching: true, answeredOnly };
  const ticked: Ticked[] = [];
  await tickRecord(record, memory, (told) => ticked.push({ runRoot: record.name, ...told }));
  return ticked;
}

async function tickAll(options: RecordOptions, memory: TickMemory): Promise<Ticked[]> {
  const others = new RecordHandle(options).others.map((runRoot) => ({ runRoot }));
  const ticked: Ticked[] = [];
  for (const place of [options, ...others]) {
    await withRecord(place, async (record) => {
      const runRoot = record.name;
      if (memory.retryAt.has(keyOf(runRoot))) return;
      try {
        await tickRecord(record, memory, (told) => ticked.push({ runRoot, ...told }));
      } catch (error) {
        ticked.push({ runRoot, ...failure(error) });
      }
    });
  }
  return ticked;
}

async function tickRecord(
  record: RecordHandle,
  memory: TickMemory,
  tell: (ticked: Omit<Ticked, "runRoot">) => void,
): Promise<void> {
  const store = await record.open();
  if (!store) return;
  await repairRuns(store);
  const now = Date.now();
  // Every held run is due within the longest backoff, so the index of due times finds them all.
  const soon = await store.runs({ dueBy: now + LIMITS.heldBackoffMs });
  const holds = new Set(soon.flatMap(({ ref, held }) => (held ? keyOf(record.name, ref) : [])));
  for (const key of memory.holds.keys())
    if (key.startsWith(keyOf(record.name)) && !holds.has(key)) memory.holds.delete(key);

  const replaying: Promise<void>[] = [];
  const queuer = memory.watching ? "caller" : "service";
  let full = false;
  const tellOf = ({ outcome, ...waking }: Waking): void => {
    if (outcome !== "not-due") tell({ ...waking, outcome });
  };
  const tickRun = async (summary: RunSummary): Promise<void> => {
    const { ref, attempt, remote, held, dueAt = Infinity } = summary;
    const key = keyOf(record.name, ref);
    if (memory.retryAt.has(key)) return;
    const told = memory.holds.get(key);
    // A try that cannot start makes no attempt, but it does set the time of the next.
    const tryId = `${attempt} ${summary.wakeAt}`;
    const known = told?.tryId === tryId ? told : undefined;
    const files = held && (known?.files ?? (await watchedFiles(store, summary)));
    const changed = files !== undefined && haveChanged(files);
    // Workers wake remote runs themselves.
    if (!remote && (changed || dueAt <= now)) {
      if (memory.watching && (full || (memory.answeredOnly && !summary.answered)))
        return tell({ ref, outcome: "woken", queued: true });
      const run = await loadRun(store, ref);
      if (otherMachine(store, run.state) === undefined) {
        if (changed) await run.submit({ type: "files-changed", of: attempt });
        const { state } = run;
        const waking = await startIfDue(record, store, state, queuer);
        full ||= waking.outcome === "woken" && waking.queued === true;
        // Not awaited here, so that runs which are slow to replay do not delay the others.
        if (memory.watching) tellOf(waking);
        else replaying.push(withHold(record, store, state, waking).then(tellOf));
        if (waking.outcome !== "not-due") return;
      }
    }
    if (!files || known) return;
    memory.holds.set(key, { tryId, files });
    tell({ ref, outcome: "held", held });
  };

  const wanted = soon.filter(({ held, dueAt = Infinity }) => held || dueAt <= now);
  // Loaded here, because a reply loads this file too.
  const { default: pLimit } = await import("p-limit");
  // A person who has answered is waiting, so those runs get the room that `maxRuns` leaves.
  for (const answered of [true, undefined]) {
    const queue = wanted.filter((summary) => summary.answered === answered);
    await pLimit(CONCURRENCY).map(queue, (summary) =>
      tickRun(summary).catch((error) => tell({ ref: summary.ref, ...failure(error) })),
    );
  }
  await Promise.all(replaying);
}

/** Empty for another machine's run, since stamps can be compared only where they were taken. */
async function watchedFiles(store: Store, { ref, remote }: RunSummary): Promise<FileStamps> {
  if (remote) return {};
  const { state } = await loadRun(store, ref);
  return otherMachine(store, state) === undefined ? (state.lastHold?.files ?? {}) : {};
}

function failure(error: unknown): Pick<Ticked, "outcome" | "why" | "code"> {
  return {
    outcome: "failed",
    why: messageOf(error),
    ...(isAwfError(error) && { code: error.code }),
  };
}

function keyOf(runRoot: string, ref = ""): string {
  return `${runRoot}\0${ref}`;
}
