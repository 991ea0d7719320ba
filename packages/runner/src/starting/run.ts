import { resolve } from "node:path";
import { describeRun } from "@awf/client";
import { followRun, isDue } from "@awf/client/coordinator";
import { askService, handToService } from "@awf/client/internal";
import { initialState, type RunState } from "@awf/core";
import { holdOf } from "@awf/core/internal";
import { finalEnding } from "../hosting/final-ending.ts";
import { type RunOutput, runOutput } from "../hosting/run-output.ts";
import { startFile } from "./start.ts";
import type { StartOptions } from "./start-options.ts";

const WAKER_CHECK_MS = 2000;

/** The options of `run`: those of `start`, and two that decide how long to wait. */
export interface RunOptions extends StartOptions {
  /** Resolves as soon as the run parks, with the outcome `parked`. Default: `false`. */
  readonly park?: boolean;
  /** Stops waiting, so that `run` rejects with the signal's reason. The run itself goes on. */
  readonly signal?: AbortSignal;
}

/**
 * Starts a run as `start` does, and waits for it to end. Resolves to what `awf run --json` prints.
 * A run that fails resolves too, so test `outcome`. If a run with this id exists, this waits for
 * that run and starts nothing.
 *
 * The wait lasts through questions and timers. The outcome is `parked` if the run is held, or if a
 * workflow with events has nothing to do but wait.
 *
 * @example
 * ```ts
 * const ended = await run({ file: "review.ts", args: { pr: 42 }, timeout: "2h" });
 * console.log(ended.outcome === "completed" ? ended.value : ended.reason);
 * ```
 */
export async function run({ park = false, signal, ...options }: RunOptions): Promise<RunOutput> {
  signal?.throwIfAborted();
  const cwd = resolve(options.cwd ?? ".");
  const { ref, runRoot } = await startFile(options);
  let latest = initialState(ref);
  const env = { ...process.env, ...options.env };
  const watch = setInterval(() => void ensureWaker(runRoot, latest, env), WAKER_CHECK_MS);
  try {
    for await (const { state } of followRun({ cwd, runRoot }, latest, signal)) {
      latest = state;
      const launch = state.start?.launch;
      const isHeld = holdOf(state) !== undefined;
      const ending = finalEnding(state, park || isHeld || launch?.events !== undefined);
      if (!ending) continue;
      const { items } =
        ending.outcome === "parked" ? { items: [] } : await describeRun({ run: ref, cwd, runRoot });
      return runOutput({ ...state, ending, items }, launch ?? {});
    }
  } finally {
    clearInterval(watch);
  }
  throw signal?.reason;
}

/** If the service was stopped or killed, nothing else would wake the run. Never rejects. */
async function ensureWaker(
  runRoot: string,
  state: RunState,
  env: NodeJS.ProcessEnv,
): Promise<void> {
  const launch = state.start?.launch;
  if (!launch?.waking || launch.remote || !isDue(state) || (await askService("status", {}))) return;
  const variables = launch.waking.variables.flatMap((name) =>
    env[name] === undefined ? [] : [[name, env[name]]],
  );
  await handToService({ runRoot, ref: state.ref }, launch, Object.fromEntries(variables));
}
