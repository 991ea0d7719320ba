const SAMPLE_MS = 500;
/** A sample that is later than this was not merely kept waiting by a busy machine. */
const PAUSE_MS = 1500;

let total = 0;
let sampledAt: number | undefined;

/** The sum of the gaps in this process's event loop, since the first call. */
export function pausedMs(): number {
  const now = Date.now();
  if (sampledAt === undefined) setInterval(pausedMs, SAMPLE_MS).unref();
  else if (now - sampledAt > PAUSE_MS) total += now - sampledAt;
  sampledAt = now;
  return total;
}
