import { messageOf, type RunState, type Store, wakeTimeOf } from "@awf/core";
import { looks } from "./looks.ts";
import { type RecordHandle, withRecord } from "./record.ts";
import { repairRun } from "./repair.ts";
import { loadRun, type RunOptions, requireRun } from "./run-lookup.ts";

/** How long a waker waits to see the attempt start. The process goes on trying after that. */
const START_MS = 30_000;

/** `woken` whichever of several wakers started the attempt. */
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
  const why = await startNext(record, store, state).catch(messageOf);
  return why === undefined ? { ref, outcome: "woken" } : { ref, outcome: "failed", why };
}

export function isDue(state: RunState): boolean {
  return (wakeTimeOf(state) ?? Infinity) <= Date.now();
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
    for await (const _look of looks(record, START_MS, exited)) {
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
