import { lstat, utimes } from "node:fs/promises";

// An attempt may write nothing to its record for hours, in one long turn or step. So it updates the
// modification time of its socket's file. After a kill or a power cut, that time says when the
// attempt was last alive.
const BEAT_MS = 5000;

/** Returns a function that stops the heartbeat. The timer does not keep the process alive. */
export function startHeartbeat(socket: string): () => void {
  const beat = () => utimes(socket, new Date(), new Date()).catch(() => undefined);
  const timer = setInterval(beat, BEAT_MS).unref();
  return () => clearInterval(timer);
}

/** When the attempt was last alive. `undefined` if its socket is gone, or on another machine. */
export async function lastHeartbeat(socket: string): Promise<number | undefined> {
  const stats = await lstat(socket).catch(() => undefined);
  return stats?.isSocket() ? Math.round(stats.mtimeMs) : undefined;
}
