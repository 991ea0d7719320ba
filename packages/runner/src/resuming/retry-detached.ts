import type { RetryOrder } from "@awf/client/internal";
import type { ListedStep } from "@awf/engine/internal";
import type { LoadOptions } from "../loading/load-file.ts";
import { DETACHED } from "../planning/kept-flags.ts";
import { planRetry } from "../planning/plan-retry.ts";
import { type RecordedRun, recordedRun } from "../planning/recorded-run.ts";
import type { Waking } from "../planning/waking.ts";
import { detach } from "../processes/detach.ts";
import { submitAttempt } from "../remote/remote-attempt.ts";
import { stepsToConfirm } from "./retry-consent.ts";
import { retryLive } from "./retry-live.ts";

export type Retried =
  | { readonly ref: string; readonly outcome: "running"; readonly attempt: number }
  /**
   * The live attempt was asked to retry. With `restarts`, it ends and a new attempt does the retry.
   */
  | {
      readonly ref: string;
      readonly outcome: "requested";
      readonly items: readonly string[];
      readonly restarts: boolean;
    }
  /** The retry was submitted to the workers. */
  | { readonly ref: string; readonly outcome: "submitted" }
  /** Nothing has changed. */
  | {
      readonly ref: string;
      readonly outcome: "unconfirmed";
      readonly steps: readonly ListedStep[];
    };

/** `awf retry --detach`, with nobody to ask. Moves this process to the run's folder. */
export async function retryDetached(
  found: RecordedRun,
  { items, message, clean, yes }: RetryOrder,
  context: { readonly loading: LoadOptions; readonly here: Waking },
): Promise<Retried> {
  const { ref, runRoot, launch } = found;
  const order = { items, message, clean: clean || undefined };
  const live = await retryLive(found, { ...order, mayRepeat: yes ? "any" : [] });
  if (live) {
    const { outcome, preview, restarts } = live;
    if (outcome === "unconfirmed") return { ref, outcome, steps: preview.toConfirm };
    return { ref, outcome: "requested", items: preview.items, restarts };
  }
  const run = found.state.ending ? found : await recordedRun(ref, { cwd: launch.cwd, runRoot });
  const planned = await planRetry({ ...context, run, ...order });
  const steps = yes ? [] : await stepsToConfirm(run, planned);
  if (steps.length > 0) return { ref, outcome: "unconfirmed", steps };
  const { plan } = planned;
  if (run.launch.remote !== undefined) {
    await submitAttempt(plan);
    return { ref, outcome: "submitted" };
  }
  const { attempt } = await detach({ ...plan, launch: { ...plan.launch, ...DETACHED } });
  return { ref, outcome: "running", attempt };
}
