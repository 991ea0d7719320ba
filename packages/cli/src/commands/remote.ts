import { join } from "node:path";
import { clusterFor, followRun, forWorkers, submitRun } from "@awf/client/coordinator";
import { type Ending, isGivenUp, type RunState, runRef, wakeTimeOf } from "@awf/core";
import { launchOf } from "@awf/engine";
import { type Audience, conclude, exitCodeFor } from "../running/conclude.ts";
import type { AttemptPlan } from "../running/host-attempt.ts";
import { exitCodeOf } from "../running/process-events.ts";
import { registerRecord } from "../running/register-record.ts";
import { headline } from "../terminal/message-lines.ts";
import { stderr, stdout } from "../terminal/output.ts";
import { progressLines } from "../terminal/progress-lines.ts";
import { shellWords } from "../terminal/shell-words.ts";

interface RemoteOptions extends Audience {
  /** Return once it is submitted. */
  readonly detach?: boolean;
  /** Return when it parks. */
  readonly park?: boolean;
}

/** `awf run --remote`: hands the attempt to the workers, and shows what they do with it. */
export async function runRemote(plan: AttemptPlan, options: RemoteOptions): Promise<number> {
  const { workflow, id, later, timeoutMs, runRoot, settings } = plan;
  const { place, json } = options;
  const { cwd } = plan.launch;
  const cluster = await clusterFor({ cwd, runRoot }, "--remote");
  const launch = launchOf(workflow, forWorkers(plan.launch));
  const ref = runRef(workflow.meta.name, id);
  const deadline = timeoutMs === undefined ? undefined : Date.now() + timeoutMs;

  const submitted = await submitRun(cluster, ref, { launch, later, deadline });
  registerRecord({ cwd, runRoot, configured: settings.runRoot });
  const { entries, waking } = submitted;
  let { state } = submitted;
  stderr.lines(entries.flatMap((entry) => progressLines(entry, { state, place })));
  if (waking.outcome === "failed") stderr.lines(headline(`! It is recorded, but ${waking.why}`));
  const awf = (...words: string[]) => shellWords(["awf", ...words, ...place]);
  const hints = [`  watch: ${awf("logs", ref, "--follow")}`, `  cancel: ${awf("cancel", ref)}`];
  if (options.detach) {
    if (json) stdout.json([{ v: 1, ref, outcome: "submitted" }]);
    else stdout.lines([ref]);
    stderr.lines(hints);
    return 0;
  }

  const leaving = new AbortController();
  process.once("SIGINT", () => leaving.abort());
  const leavesParked = options.park === true || launch.events !== undefined;
  for await (const progress of followRun(cluster, state, leaving.signal)) {
    ({ state } = progress);
    const ending = finalEnding(state, leavesParked);
    const shown = progress.entries.filter(
      (entry) => !("ending" in entry && entry.ending === ending),
    );
    stderr.lines(shown.flatMap((entry) => progressLines(entry, { state, place })));
    if (!ending) continue;
    const { attempt, usage } = state;
    // The printed commands name this checkout's files, not the worker's.
    const here = { ...state, start: { ...state.start, launch } };
    const folder = join(runRoot, ref);
    const ended = { ref, attempt, ending, usage, state: here, folder, recordLost: false };
    await conclude(plan, ended, options);
    return exitCodeFor(ending, undefined);
  }
  stderr.lines([`${process.stderr.isTTY ? "\n" : ""}! ${ref} goes on without you.`, ...hints]);
  return exitCodeOf("SIGINT");
}

/** Absent while there is more to follow. */
function finalEnding(state: RunState, leavesParked: boolean): Ending | undefined {
  if (isGivenUp(state))
    return { outcome: "interrupted", reason: "it was given up, after three tries in a row failed" };
  if ((wakeTimeOf(state) ?? Infinity) <= state.updatedAt) return undefined;
  return state.ending?.outcome === "parked" && !leavesParked ? undefined : state.ending;
}
