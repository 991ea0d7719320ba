import { hostname } from "node:os";
import { messageOf, type RunState, type Store, wakeTimeOf } from "@awf/core";
import { loadRun } from "./load-run.ts";
import { looks } from "./looks.ts";
import { poolOf } from "./pool/pool.ts";
import { type RecordHandle, withRecord } from "./record.ts";
import { repairRun } from "./repair.ts";
import { type RunOptions, requireRun } from "./run-lookup.ts";

/** How long a waker waits to see the attempt start. The process goes on trying after that. */
const START_MS = 30_000;

/** `woken` whichever of several wakers started the attempt, or once the workers are told. */
export type Waking = { readonly ref: string } & (
  | { readonly outcome: "woken" | "not-due" }
  | { readonly outcome: "failed"; readonly why: string }
);

/** Starts the next attempt of a run that is due, detached, and resolves once it has started. */
export function wake(options: RunOptions): Promise<Waking> {
  return withRecord(options, async (record) => {
    const { store, summary } = await requireRun(record, options.run);
    await repairRun(store, summary);
    return wakeIfDue(record, store, (await loadRun(store, summary.ref)).state);
  });
}

/** Never rejects: what made the run due is on disk, and its sender must hear so. */
export async function wakeIfDue(
  record: RecordHandle,
  store: Store,
  state: RunState,
): Promise<Waking> {
  const { ref } = state;
  if (!isDue(state)) return { ref, outcome: "not-due" };
  const start = state.start?.launch.remote ? tellWorkers : startNext;
  const why = await start(record, store, state).catch(messageOf);
  return why === undefined ? { ref, outcome: "woken" } : { ref, outcome: "failed", why };
}

export function isDue(state: RunState): boolean {
  return (wakeTimeOf(state) ?? Infinity) <= Date.now();
}

/** In a shared record, the other machine that has a run's sessions, and alone wakes it. */
export function otherHome(store: Store, { start }: RunState): string | undefined {
  const host = store.leases && !start?.launch.remote ? start?.process?.host : undefined;
  return host === hostname() ? undefined : host;
}

/** Gives the reason if they could not be told. */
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

/** Gives the reason if no attempt started. */
async function startNext(
  record: RecordHandle,
  store: Store,
  state: RunState,
): Promise<string | undefined> {
  const { ref, attempt, position } = state;
  const { runRoot } = record;
  if (runRoot === undefined) return "its record was handed in as a store, not named as a folder";
  const home = otherHome(store, state);
  if (home !== undefined) return `it last ran on ${home}, where \`awf tick\` wakes it`;
  const news = async () => {
    const entries = await store.read(ref, position);
    return (
      entries.find((entry) => entry.type === "attempt-started") ??
      entries.find((entry) => entry.type === "wake-failed")
    );
  };

  let reason: string;
  try {
    const { spawnAttempt } = await import("./spawn-attempt.ts");
    const { exited } = await spawnAttempt(runRoot, state);
    for await (const _look of looks(record, START_MS, exited, ref)) {
      if ((await news())?.type === "attempt-started") return undefined;
    }
    if (!exited.aborted) return `it has not started after ${START_MS / 1000}s, though it still may`;
    reason = exited.reason;
  } catch (error) {
    reason = messageOf(error);
  }

  const told = await news();
  if (told) return told.type === "wake-failed" ? told.reason : undefined;
  const run = await loadRun(store, ref);
  if (run.state.attempt > attempt) return undefined;
  if (!isDue(run.state)) return "it was ended meanwhile";
  await run.submit({ type: "fail-wake", of: attempt, reason });
  return reason;
}
