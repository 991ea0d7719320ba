import { markWorking } from "@awf/client/internal";
import type { Attempt } from "@awf/engine";

const WORKING_CHECK_MS = 500;

/**
 * Counts a woken attempt towards `maxRuns` only while it works. Returns the function that stops
 * counting.
 */
export function countWhileWorking(attempt: Pick<Attempt, "onlyWaits">): () => void {
  let working = true;
  const timer = setInterval(() => {
    if (working !== attempt.onlyWaits) return;
    working = !working;
    markWorking(working);
  }, WORKING_CHECK_MS);
  return () => {
    clearInterval(timer);
    markWorking(false);
  };
}
