import { setTimeout as sleep } from "node:timers/promises";
import { type Database, resultCodeOf } from "./driver.ts";

const LOCK_TIMEOUT_MS = 60_000;
const LONGEST_PAUSE_MS = 50;

/**
 * An `unsynced-write` survives a crash of its process. It survives a power loss only once a `write`
 * has followed.
 */
export type Mode = "read" | "write" | "unsynced-write";

/**
 * Runs `work` in one transaction. A write takes its lock first, so what it reads cannot go stale.
 */
export function transact<Result>(
  database: Pick<Database, "exec">,
  mode: Mode,
  work: () => Result,
): Result {
  if (mode === "unsynced-write") {
    database.exec("PRAGMA synchronous = NORMAL");
    try {
      return transact(database, "write", work);
    } finally {
      database.exec("PRAGMA synchronous = FULL");
    }
  }
  database.exec(mode === "write" ? "BEGIN IMMEDIATE" : "BEGIN");
  try {
    const result = work();
    database.exec("COMMIT");
    return result;
  } catch (error) {
    try {
      database.exec("ROLLBACK");
    } catch {
      // After some failures, such as a full disk, SQLite has already rolled back.
    }
    throw error;
  }
}

/**
 * Repeats `work` while another process holds the lock. SQLite's own busy timeout would block the
 * event loop, and does not cover the switch to WAL.
 */
export async function whenUnlocked<Result>(work: () => Result): Promise<Result> {
  for (let waited = 0, pause = 1; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    try {
      return work();
    } catch (error) {
      const code = resultCodeOf(error);
      if ((code !== "BUSY" && code !== "PROTOCOL") || waited > LOCK_TIMEOUT_MS) throw error;
    }
    const jittered = pause * (0.5 + Math.random());
    waited += jittered;
    await sleep(jittered);
  }
}
