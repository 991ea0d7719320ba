import { lstat, utimes } from "node:fs/promises";

/*
 * An attempt may write nothing to its record for hours, in one long turn or step. So it touches its
 * socket, which outlives a kill or a power cut, and whose time then says how long the attempt lasted.
 */
const BEAT_MS = 5000;

/** Keeps no process alive. The result stops it. */
export function startHeartbeat(socket: string): () => void {
  const beat = () => utimes(socket, new Date(), new Date()).catch(() => undefined);
  const timer = setInterval(beat, BEAT_MS).unref();
  return () => clearInterval(timer);
}

/** Nothing if the socket is gone, or on another machine. */
export async function lastHeartbeat(socket: string): Promise<number | undefined> {
  const stats = await lstat(socket).catch(() => undefined);
  return stats?.isSocket() ? Math.round(stats.mtimeMs) : undefined;
}
