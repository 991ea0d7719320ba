import { readFileSync, rmSync, statSync, utimes, writeFileSync } from "node:fs";
import { GitError } from "../git.ts";

const BEAT_MS = 500;
/**
 * Margins around the heartbeat: file times are coarse, and the last beat comes a little before a
 * kill.
 */
const EARLY_MS = 20;
const LATE_MS = 1500;

/**
 * Runs `work`, whose git commands take the lock files `locks`. git's locks name no owner, so
 * `heartbeatFile` records when the work began and when it was last alive. After a kill, the next
 * call removes the locks that were made in that period, and no others.
 */
export async function withOwnLocks<Value>(
  heartbeatFile: string,
  locks: readonly string[],
  work: () => Promise<Value>,
): Promise<Value> {
  removeLeftBy(heartbeatFile, locks);
  writeFileSync(heartbeatFile, `${Date.now()}`);
  const touch = (): void => utimes(heartbeatFile, new Date(), new Date(), () => undefined);
  const beat = setInterval(touch, BEAT_MS).unref();
  let wasKilled = false;
  try {
    return await work();
  } catch (error) {
    wasKilled = error instanceof GitError && error.exitCode === undefined;
    throw error;
  } finally {
    clearInterval(beat);
    if (!wasKilled) rmSync(heartbeatFile, { force: true });
  }
}

function removeLeftBy(heartbeatFile: string, locks: readonly string[]): void {
  const lastAlive = timeOf(heartbeatFile);
  if (lastAlive === undefined) return;
  const began = Number(readFileSync(heartbeatFile, "utf8")) || lastAlive;
  for (const lock of locks) {
    const made = timeOf(lock);
    if (made !== undefined && made >= began - EARLY_MS && made <= lastAlive + LATE_MS)
      rmSync(lock, { force: true });
  }
}

function timeOf(file: string): number | undefined {
  try {
    return statSync(file).mtimeMs;
  } catch {
    return undefined;
  }
}
