import type { AttemptProcess, RunSummary, Store } from "@awf/core";
import { earliest } from "@awf/core/internal";
import { isThisMachine } from "../liveness/machine.ts";
import type { FileStamps } from "../project/file-stamps.ts";
import { loadRun } from "../record/load-run.ts";
import type { RecordHandle } from "../record/record.ts";
import { findRun } from "../record/run-lookup.ts";
import { MAX_RUNS } from "../spawning/working-runs.ts";
import { type Ticked, tickOnce } from "../tick.ts";
import { otherMachine } from "../wake.ts";

/** The delay for a run that is still due after a tick, so that a failing wake does not loop. */
const RETRY_MS = 30_000;

/** What a record waits for on this machine, so that the service can wait without opening it. */
export interface PendingWork {
  readonly nextAt?: number;
  /** The attempts whose runs are woken if they die. */
  readonly live: readonly AttemptProcess[];
  /** A held run is due when one of these changes. */
  readonly files: FileStamps;
  /** Present if a due run waits for one of `maxRuns` attempts to finish. */
  readonly queue?: { readonly maxRuns: number; readonly answered: boolean };
  /** Those of `WakeDueOptions.refs` that nothing will wake again. */
  readonly over: readonly string[];
  /** Other machines write to the record too, and do not tell this machine's service. */
  readonly shared: boolean;
}

export interface WakeDueOptions {
  /** The runs to check for `PendingWork.over`. */
  readonly refs: readonly string[];
  /** Start only the runs that a person has answered. */
  readonly answeredOnly: boolean;
}

/** Wakes what is due in one record, and says what is left to wait for. */
export async function wakeDueRuns(
  record: RecordHandle,
  { refs, answeredOnly }: WakeDueOptions,
): Promise<{ ticked: Ticked[]; outlook: PendingWork }> {
  const tickedAt = Date.now();
  const ticked = await tickOnce(record, answeredOnly);
  const store = await record.open();
  if (!store) return { ticked, outlook: { live: [], files: {}, over: refs, shared: false } };
  const queued = new Set(ticked.flatMap(({ ref, queued }) => (queued && ref) || []));
  const outlook = {
    ...(await waitsIn(store, queued, tickedAt)),
    live: await liveAttempts(store),
    over: await overAmong(store, refs),
    shared: store.leases !== undefined,
  };
  return { ticked: ticked.filter(({ queued }) => !queued), outlook };
}

async function waitsIn(
  store: Store,
  queued: ReadonlySet<string>,
  tickedAt: number,
): Promise<Pick<PendingWork, "nextAt" | "files" | "queue">> {
  let nextAt: number | undefined;
  let files: FileStamps = {};
  let queue: PendingWork["queue"];
  for (const summary of await store.runs({ dueBy: Number.MAX_SAFE_INTEGER })) {
    const { ref, remote, held, answered, dueAt = 0 } = summary;
    if (remote) continue;
    // A queue may be long, so load only its first run, which gives `maxRuns`.
    const needsState = held || store.leases || (queued.has(ref) && !queue);
    const state = needsState ? (await loadRun(store, ref)).state : undefined;
    if (state && otherMachine(store, state) !== undefined) continue;
    // A queued run is due already.
    if (held && !queued.has(ref)) files = { ...files, ...state?.lastHold?.files };
    if (queued.has(ref)) {
      const maxRuns = queue?.maxRuns ?? state?.start?.launch.waking?.maxRuns ?? MAX_RUNS;
      queue = { maxRuns, answered: queue?.answered === true || answered === true };
    } else {
      nextAt = earliest(nextAt, dueAt < tickedAt ? Date.now() + RETRY_MS : dueAt);
    }
  }
  return { nextAt, files, queue };
}

async function liveAttempts(store: Store): Promise<AttemptProcess[]> {
  const running = await store.runs({ status: "running" });
  return running.flatMap(({ process, remote, parks }) =>
    parks && !remote && process && isThisMachine(process) ? process : [],
  );
}

async function overAmong(store: Store, refs: readonly string[]): Promise<string[]> {
  const over: string[] = [];
  for (const ref of refs) if (!goesOn(await findRun(store, ref))) over.push(ref);
  return over;
}

function goesOn(run: RunSummary | undefined): boolean {
  return run?.status === "running" || run?.status === "parked" || run?.wakeAt !== undefined;
}
