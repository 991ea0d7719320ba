import { join } from "node:path";
import { describeRun, type Waking } from "@awf/client";
import {
  type Cluster,
  clusterFor,
  followRun,
  forWorkers,
  submitRun,
} from "@awf/client/coordinator";
import { type Entry, type Launch, type RunState, runRef } from "@awf/core";
import { systemClock } from "@awf/engine";
import { launchOf, planAttempt } from "@awf/engine/internal";
import type { EndedAttempt } from "../hosting/ended-attempt.ts";
import { finalEnding } from "../hosting/final-ending.ts";
import { registerRecord } from "../hosting/register-record.ts";
import type { AttemptPlan } from "../planning/plan.ts";

export interface Submitted {
  readonly cluster: Cluster;
  readonly launch: Launch;
  /** What the submission recorded, and the state after it. */
  readonly entries: readonly Entry[];
  readonly state: RunState;
  /** Whether the workers were told. */
  readonly waking: Waking;
}

export interface FollowOptions {
  /** Stop following when the run parks. A workflow with events is always left then. */
  readonly park: boolean;
  readonly signal: AbortSignal;
  /** Called with every entry except those of the final ending. */
  show(entries: readonly Entry[], state: RunState): void;
}

/** Hands the attempt to the workers. */
export async function submitAttempt(plan: AttemptPlan): Promise<Submitted> {
  const { workflow, id, later, timeoutMs, runRoot, settings, warn } = plan;
  const { cwd } = plan.launch;
  const cluster = await clusterFor({ cwd, runRoot }, "--remote");
  const launch = launchOf(workflow, forWorkers(plan.launch));
  const ref = runRef(workflow.meta.name, id);
  const deadline = timeoutMs === undefined ? undefined : Date.now() + timeoutMs;
  if (later && later.how !== "wake" && later.clean) {
    // A worker that found `--clean` impossible could only leave the run waiting.
    const store = await cluster.store.open({ create: true });
    await planAttempt({ workflow, id, store, clock: systemClock }, later).finally(() =>
      store.close(),
    );
  }
  const submitted = await submitRun(cluster, ref, { launch, later, deadline });
  registerRecord({ cwd, runRoot, configured: settings.runRoot }, warn);
  return { ...submitted, cluster, launch };
}

/**
 * Follows the run through the workers' attempts to its end. Returns `undefined` if `signal` aborts.
 */
export async function followSubmitted(
  { runRoot }: AttemptPlan,
  { cluster, launch, state: from }: Submitted,
  { park, signal, show }: FollowOptions,
): Promise<EndedAttempt | undefined> {
  const leavesParked = park || launch.events !== undefined;
  for await (const { entries, state } of followRun({ cwd: cluster.project }, from, signal)) {
    const ending = finalEnding(state, leavesParked);
    const isOfEnding = (entry: Entry) =>
      entry.type === "held" ? ending : "ending" in entry && entry.ending === ending;
    show(
      entries.filter((entry) => !isOfEnding(entry)),
      state,
    );
    if (!ending) continue;
    const { ref, attempt, usage } = state;
    // The printed commands name this checkout's files, not the worker's.
    const here = { ...state, start: { ...state.start, launch } };
    const folder = join(runRoot, ref);
    const { items } = await describeRun({ run: ref, cwd: cluster.project });
    return { ref, attempt, ending, usage, state: here, folder, items, recordLost: false };
  }
  return undefined;
}
