import { openRecord } from "@awf/client/coordinator";
import { poke } from "@awf/client/internal";
import { systemClock } from "@awf/engine";
import { type LiveRetry, type LiveRetryOrder, requestRetry } from "@awf/engine/internal";
import type { RecordedRun } from "../planning/recorded-run.ts";

/**
 * `awf retry` on a live run, which loads none of its code. Returns `undefined` if no attempt is
 * live.
 */
export async function retryLive(
  { ref, runRoot, state }: RecordedRun,
  order: LiveRetryOrder,
): Promise<LiveRetry | undefined> {
  if (state.ending) return undefined;
  const store = await openRecord(runRoot);
  try {
    const retry = await requestRetry({ store, ref, clock: systemClock }, order);
    if (retry?.outcome === "requested") await poke(state.start?.process);
    return retry;
  } finally {
    await store.close();
  }
}
