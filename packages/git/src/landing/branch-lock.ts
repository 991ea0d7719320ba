import { readdirSync, rmSync, unlinkSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isPidInUse } from "@awf/files/internal";

/** The holder keeps touching the lock, even during a long check, so one this old is abandoned. */
const STALE_MS = 10_000;
const TOUCH_MS = 2000;
const POLL_MS = 100;

export interface Waiting {
  readonly signal: AbortSignal;
  /** Called once, if another landing holds the lock. */
  onWait(): void;
}

/**
 * Runs `work` while no other process, and no other call in this one, holds the lock at `file`. A
 * holder that was frozen for a while may lose the lock, so a branch must still move by
 * compare-and-swap.
 */
export async function withBranchLock<Value>(
  file: string,
  waiting: Waiting,
  work: () => Promise<Value>,
): Promise<Value> {
  const release = await acquire(file, waiting);
  const signature = `${file}.${process.pid}@${host()}`;
  try {
    for (const other of signaturesOf(file)) rmSync(other.path, { force: true });
    writeFileSync(signature, "");
    return await work();
  } finally {
    rmSync(signature, { force: true });
    await release().catch(() => undefined);
  }
}

async function acquire(file: string, { signal, onWait }: Waiting): Promise<() => Promise<void>> {
  // Loaded late, because the library listens for signals and patches `fs`.
  const { default: lockfile } = await import("proper-lockfile");
  const options = { lockfilePath: file, realpath: false, stale: STALE_MS, update: TOUCH_MS };
  for (let waited = false; ; ) {
    signal.throwIfAborted();
    try {
      return await lockfile.lock(file, { ...options, onCompromised: () => undefined });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
    }
    if (freeIfHolderDied(file)) continue;
    if (!waited) onWait();
    waited = true;
    await sleep(POLL_MS, undefined, { signal }).catch(() => undefined);
  }
}

/**
 * Frees a dead process's lock without waiting for it to go stale. Only one waiter can remove the
 * signature.
 */
function freeIfHolderDied(file: string): boolean {
  const dead = signaturesOf(file).find((it) => it.host === host() && !isPidInUse(it.pid));
  if (!dead) return false;
  try {
    unlinkSync(dead.path);
  } catch {
    return false;
  }
  rmSync(file, { recursive: true, force: true });
  return true;
}

function signaturesOf(file: string): { path: string; pid: number; host: string }[] {
  const prefix = `${basename(file)}.`;
  return readdirSync(dirname(file))
    .filter((name) => name.startsWith(prefix))
    .map((name) => {
      const [pid, host = ""] = name.slice(prefix.length).split("@");
      return { path: join(dirname(file), name), pid: Number(pid), host };
    });
}

function host(): string {
  return encodeURIComponent(hostname());
}
