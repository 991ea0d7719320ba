const SAMPLE_MS = 500;
/**
 * A longer gap between two samples means that the process was paused, and not just kept waiting by
 * a busy machine.
 */
const PAUSE_MS = 1500;

let total = 0;
let sampledAt: number | undefined;

/**
 * How long this process has been paused in total since the first call, judged by gaps in its event
 * loop.
 */
export function pausedMs(): number {
  const now = Date.now();
  if (sampledAt === undefined) setInterval(pausedMs, SAMPLE_MS).unref();
  else if (now - sampledAt > PAUSE_MS) total += now - sampledAt;
  sampledAt = now;
  return total;
}
