import { openRecord, wakingEnvironment } from "@awf/client/coordinator";
import { type AskedAttempt, AwfError, type LaterAttempt, parseRunRef } from "@awf/core";
import { holdOf } from "@awf/core/internal";
import { systemClock } from "@awf/engine";
import { type ListedStep, planAttempt } from "@awf/engine/internal";
import type { ProcessEvents } from "../hosting/process-events.ts";
import { admitRecorded } from "../hosting/workflow-process.ts";
import { loadConfig } from "../loading/load-config.ts";
import type { LoadOptions } from "../loading/load-file.ts";
import { keptFlags } from "./kept-flags.ts";
import type { AttemptPlan } from "./plan.ts";
import type { RecordedRun } from "./recorded-run.ts";
import { combineWaking, type Waking } from "./waking.ts";

export interface RetryRequest {
  readonly run: RecordedRun;
  readonly loading: LoadOptions;
  readonly here: Waking;
  /** Default: those that failed. */
  readonly items?: readonly string[];
  readonly message?: string;
  readonly clean?: true;
}

export interface PlannedRetry {
  readonly plan: AttemptPlan & { readonly later: LaterAttempt };
  readonly events: ProcessEvents;
  /** The finished steps outside the retried items that the retry would repeat. */
  readonly toConfirm: readonly ListedStep[];
}

/** Changes to the run's folder, loads its workflow, and decides what a retry does again. */
export async function planRetry(request: RetryRequest): Promise<PlannedRetry> {
  const { run, loading, here } = request;
  const { ref, runRoot, launch: recorded } = run;
  const { file, cwd, args } = recorded;
  const waking = combineWaking(here, recorded.waking);
  const launch = { file, cwd, args, ...keptFlags(recorded), waking };
  process.chdir(cwd);
  process.env.PATH = waking.path;
  const wake = wakeIfOnlyHeld(request);
  if (wake && recorded.waking) {
    const kept = await wakingEnvironment(cwd, recorded.waking, { runRoot, ref });
    for (const [name, value] of Object.entries(kept)) process.env[name] ??= value;
  }
  const { workflow: name, id } = parseRunRef(ref);
  const { workflow, events } = await admitRecorded(file, name, loading);
  const settings = await loadConfig(cwd, loading);
  const plan = { ...loading, workflow, id, launch, settings, runRoot };
  if (wake) return { plan: { ...plan, later: wake }, events, toConfirm: [] };
  const { later, toConfirm } = await attemptFor(plan, request);
  return { plan: { ...plan, later }, events, toConfirm };
}

/** A run that is held for anything but changed code has nothing to redo, so it is only woken. */
function wakeIfOnlyHeld(request: RetryRequest): LaterAttempt | undefined {
  const {
    run: { state },
    items,
    message,
    clean,
  } = request;
  const held = holdOf(state);
  const asksMore = items?.length || message !== undefined || clean;
  if (!held || held.code === "changed" || asksMore) return undefined;
  return { how: "wake", after: state.attempt, early: true };
}

/** With no item to retry, the attempt is a plain `--continue`. */
async function attemptFor(
  { workflow, id, runRoot }: AttemptPlan,
  { run, items, message, clean }: RetryRequest,
): Promise<{ later: AskedAttempt; toConfirm: readonly ListedStep[] }> {
  const { ref, ending } = run.state;
  const asked = { how: "retry", items, message, clean } as const;
  const store = await openRecord(runRoot);
  const planned = await planAttempt({ workflow, id, store, clock: systemClock }, asked).finally(
    () => store.close(),
  );
  if (planned.items.length > 0) return { later: asked, toConfirm: planned.toConfirm };
  if (ending?.outcome === "completed")
    throw new AwfError(
      "ended",
      `${ref} has completed, and no item has failed. To redo one anyway, name it with --item.`,
    );
  if (message === undefined) return { later: { how: "continue", clean }, toConfirm: [] };
  throw new AwfError(
    "usage",
    "--message goes to the items that are retried, and no item has failed. Name one with --item, or leave --message out.",
  );
}
