import { lstatSync, readlinkSync, type Stats, unlinkSync } from "node:fs";
import { uptime } from "node:os";
import type { AttemptProcess } from "@awf/core";
import { isPidInUse } from "@awf/files/internal";
import { isThisMachine } from "./machine.ts";
import { probe } from "./probe.ts";

export function pidNamespace(): string | undefined {
  try {
    return readlinkSync("/proc/self/ns/pid");
  } catch {
    return undefined;
  }
}

/**
 * True only with proof. A process that cannot be seen from here, as from a sandbox, counts as
 * alive.
 */
export async function isDead(attempt: AttemptProcess): Promise<boolean> {
  if (!isThisMachine(attempt)) return false;
  const answer = await probe(attempt.socket);
  if (answer === "accepted") return false;
  if (answer === "refused" && isAbandoned(attempt.socket)) return true;
  return sharesPidsWith(attempt) && !isPidInUse(attempt.pid);
}

/** Whether the attempt's socket proves it dead. This needs no pid, and is quicker than a lease. */
export async function hasLeftItsSocket(attempt: AttemptProcess): Promise<boolean> {
  const { socket } = attempt;
  return isThisMachine(attempt) && (await probe(socket)) === "refused" && isAbandoned(socket);
}

/** Never throws, and removes nothing but a socket. */
export function removeSocket(socket: string): void {
  try {
    if (socketStats(socket)) unlinkSync(socket);
  } catch {
    // Another process has removed it, or this one may not.
  }
}

/** Whether a refused connection proves that nobody listens, even if the pid has been reused. */
function isAbandoned(socket: string): boolean {
  // A sandbox may mask the socket with a plain file, which refuses too.
  const stats = socketStats(socket);
  if (!stats) return false;
  // On macOS, a suspended process with a full backlog refuses too. So only a socket from before
  // this boot is proof there.
  return process.platform === "linux" || stats.mtimeMs < Date.now() - uptime() * 1000;
}

function sharesPidsWith(attempt: AttemptProcess): boolean {
  if (process.platform !== "linux") return attempt.pidNamespace === undefined;
  return attempt.pidNamespace !== undefined && attempt.pidNamespace === pidNamespace();
}

function socketStats(socket: string): Stats | undefined {
  try {
    const stats = lstatSync(socket);
    return stats.isSocket() ? stats : undefined;
  } catch {
    return undefined;
  }
}
