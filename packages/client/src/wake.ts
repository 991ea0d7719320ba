import { type Hold, messageOf, type RunState, type Store } from "@awf/core";
import { wakeTimeOf } from "@awf/core/internal";
import { holdAfterWake } from "./catching-up.ts";
import { isThisMachine } from "./liveness/machine.ts";
import { poolOf } from "./pool/pool.ts";
import { loadRun } from "./record/load-run.ts";
import type { RecordHandle } from "./record/record.ts";
import { repairRun } from "./record/repair.ts";
import { requireRun } from "./record/run-lookup.ts";
import type { Queuer } from "./spawning/spawn-wake.ts";
import type { Started } from "./spawning/start-here.ts";

/** What came of waking a run. */
export type Waking = {
  /** The run's name, `{workflow}/{id}`. */
  readonly ref: string;
} & (
  | {
      /**
       * `woken` means that an attempt has started, perhaps from another process's wake, or that the
       * workers were told. `not-due` means that the run had no reason to wake.
       */
      readonly outcome: "woken" | "not-due";
      /** Present if the run woke and found that it cannot go on. Its input is kept, unread. */
      readonly held?: Hold;
      /**
       * Present if `maxRuns` other runs are working, so the service starts this run in its turn.
       */
      readonly queued?: true;
    }
  | {
      /** No attempt could be started. */
      readonly outcome: "failed";
      /** The reason. */
      readonly why: string;
      /** Present if the run is now held. awf tries it again, as it does any held run. */
      readonly held?: Hold;
    }
);

/** Implements `Client.wake`. */
export async function wakeRun(record: RecordHandle, run: string): Promise<Waking> {
  const { store, summary } = await requireRun(record, run);
  await repairRun(store, summary);
  return wakeIfDue(record, store, (await loadRun(store, summary.ref)).state);
}

/**
 * Never rejects, because the input that made the run due is on disk, and its sender must be told
 * so.
 */
export async function wakeIfDue(
  record: RecordHandle,
  store: Store,
  state: RunState,
): Promise<Waking> {
  return withHold(record, store, state, await startIfDue(record, store, state));
}

/** Waits to see whether the attempt that `startIfDue` started from `state` is held. */
export async function withHold(
  record: RecordHandle,
  store: Store,
  state: RunState,
  waking: Waking,
): Promise<Waking> {
  if (waking.outcome !== "woken" || waking.queued) return waking;
  const held = await holdAfterWake(record, store, state);
  return held ? { ...waking, held } : waking;
}

/** As `wakeIfDue`, but resolves as soon as the attempt has started. */
export async function startIfDue(
  record: RecordHandle,
  store: Store,
  state: RunState,
  queuer: Queuer = "service",
): Promise<Waking> {
  const { ref } = state;
  if (!isDue(state)) return { ref, outcome: "not-due" };
  const started = await startAnywhere(record, store, state, queuer).catch(
    (error): Started => ({ why: messageOf(error) }),
  );
  if (started === "queued") return { ref, outcome: "woken", queued: true };
  return started === "started" ? { ref, outcome: "woken" } : { ref, outcome: "failed", ...started };
}

async function startAnywhere(
  record: RecordHandle,
  store: Store,
  state: RunState,
  queuer: Queuer,
): Promise<Started> {
  if (state.start?.launch.remote) {
    const why = await tellWorkers(record, store, state);
    return why === undefined ? "started" : { why };
  }
  const home = otherMachine(store, state);
  if (home !== undefined) return { why: `it last ran on ${home}, where \`awf tick\` wakes it` };
  const { startHere } = await import("./spawning/start-here.ts");
  return startHere(record, store, state, queuer);
}

export function isDue(state: RunState): boolean {
  return (wakeTimeOf(state) ?? Infinity) <= Date.now();
}

/**
 * In a shared record, the host name of another machine that has the run's sessions and must wake
 * it.
 */
export function otherMachine(store: Store, { start }: RunState): string | undefined {
  const last = store.leases && !start?.launch.remote ? start?.process : undefined;
  return last && !isThisMachine(last) ? last.host : undefined;
}

/** Signals the workers to look at the run. Gives the reason if that fails. */
export async function tellWorkers(
  { configured }: RecordHandle,
  store: Store,
  { ref }: RunState,
): Promise<string | undefined> {
  const problem = configured?.scheduler
    ? await configured.scheduler.wake(poolOf(store), ref).catch(messageOf)
    : "No scheduler is configured here.";
  return problem
    ? `the workers were not told, and will find it by themselves. ${problem}`
    : undefined;
}
