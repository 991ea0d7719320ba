import type { Launch, RunState } from "@awf/core";
import { handToService } from "../service/hand-to-service.ts";
import { wakingEnvironment } from "../waking-environment.ts";
import { chooseAwf } from "./choose-awf.ts";
import { loadLimitMs, whyNotLoaded } from "./load-limit.ts";
import { spawnAttempt } from "./spawn-attempt.ts";
import { MAX_RUNS, reserveSlot } from "./working-runs.ts";

/** Who later wakes a run that `maxRuns` has queued: the service, or a caller that ticks again. */
export type Queuer = "service" | "caller";

export interface SpawnedWake {
  /** Aborts if the process ends, with the reason to give if it has started no attempt. */
  readonly exited: AbortSignal;
  /** How long it may take to start the attempt. */
  readonly loadMs: number;
  /** Ends a process that is overdue, and gives the reason. An older awf does not end itself. */
  giveUp(): string;
}

/**
 * Starts the run's next attempt, to outlive this process. `launch` has the project's present paths.
 * Rejects if it cannot be started.
 */
export async function spawnWake(
  runRoot: string,
  { ref, attempt, start }: RunState,
  launch: Launch,
  queuer: Queuer,
): Promise<SpawnedWake | "queued"> {
  const { cwd } = launch;
  if (!launch.waking) throw new Error("It was not started by the awf command.");
  const waking = chooseAwf(launch.waking);
  // The service knows a renamed project by its old name.
  const former = start?.launch.runRoot;
  const known = former !== undefined && former !== launch.runRoot ? former : runRoot;
  const env = await wakingEnvironment(cwd, waking, { runRoot: known, ref });
  const loadMs = loadLimitMs(env);

  const slot = reserveSlot(waking.maxRuns ?? MAX_RUNS);
  // If no service can wake the run later, exceed `maxRuns` rather than leave the run stuck.
  if (
    !slot &&
    (queuer === "caller" || (await handToService({ runRoot, ref }, { cwd, waking }, env)))
  )
    return "queued";

  const handover = { task: "wake", runRoot, ref, after: attempt, loadMs } as const;
  const spawnedAt = performance.now();
  const { node, awf } = waking;
  const child = await spawnAttempt(handover, { node, awf, cwd, env }).catch((error) => {
    slot?.giveUp();
    throw error;
  });
  slot?.passTo(child.pid);
  child.release();
  const why = (account: string): string =>
    whyNotLoaded(`${account}; see ${child.logFile}`, performance.now() - spawnedAt, loadMs);
  const exit = new AbortController();
  void child.exited.then((account) => exit.abort(why(account)));
  const giveUp = (): string => {
    child.windDown();
    return why("it was ended");
  };
  return { exited: exit.signal, loadMs, giveUp };
}
