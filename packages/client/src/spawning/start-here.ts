import type { Entry, Hold, Launch, RunState, Store } from "@awf/core";
import { launchToWake, wakeFailure } from "../holding/failed-wake.ts";
import { haveServiceNotify } from "../notifying/records-to-notify.ts";
import { loadRun } from "../record/load-run.ts";
import type { RecordHandle } from "../record/record.ts";
import { watchRecord } from "../record/watch-record.ts";
import { tellService } from "../service/tell-service.ts";
import { type Queuer, spawnWake } from "./spawn-wake.ts";

/** How long past its limit a process gets to end itself. */
const GRACE_MS = 5000;

export type Started = "started" | "queued" | { readonly why: string; readonly held?: Hold };

/** Starts a due run's next attempt on this machine, and holds the run if that cannot be done. */
export async function startHere(
  record: RecordHandle,
  store: Store,
  state: RunState,
  queuer: Queuer,
): Promise<Started> {
  const { ref, attempt, position, start } = state;
  const { runRoot } = record;
  if (runRoot === undefined || !start)
    return { why: "its record was handed in as a store, not named as a folder" };
  const news = async () => startedIn(await store.read(ref, position));

  const loadedAt = Date.now();
  let launch: Launch | undefined;
  let cause: unknown;
  // If no attempt starts, only this tells the service to try again, and which files to watch.
  const outcome = async (started: Started): Promise<Started> => {
    if (started !== "started" && launch && queuer === "service") {
      const { cwd, detached, waking } = launch;
      await tellService({ runRoot, project: cwd }, { start: detached, awf: waking });
    }
    return started;
  };
  try {
    launch = launchToWake(start.launch, { ref, runRoot, checkout: record.checkout });
    const spawned = await spawnWake(runRoot, state, launch, queuer);
    if (spawned === "queued") return spawned;
    const { exited, loadMs } = spawned;
    for await (const _look of watchRecord(record, loadMs + GRACE_MS, exited, ref)) {
      const told = await news();
      if (told) return outcome(told);
    }
    cause = exited.aborted ? exited.reason : spawned.giveUp();
  } catch (error) {
    cause = error;
  }

  const told = await news();
  if (told) return outcome(told);
  const { stampLaunch } = await import("../holding/launch-files.ts");
  const files = stampLaunch(launch ?? start.launch, loadedAt);
  const run = await loadRun(store, ref);
  await run.submit({ type: "fail-wake", of: attempt, files, ...wakeFailure(cause, ref, runRoot) });
  await haveServiceNotify(record, start.launch.waking);
  return outcome((await news()) ?? { why: "it was ended meanwhile" });
}

/**
 * How the wake went, according to the record. Another process's wake may have written the entry.
 */
function startedIn(entries: readonly Entry[]): Started | undefined {
  if (entries.some(({ type }) => type === "attempt-started")) return "started";
  const failed = entries.find((entry) => entry.type === "wake-failed");
  return failed && { why: failed.reason, ...(failed.held && { held: failed.held }) };
}
