import { statSync } from "node:fs";

/** By path, a text that changes when the file does. */
export type FileStamps = Readonly<Record<string, string>>;

/** No file has this stamp, so the next tick finds a change. */
const STALE = "stale";

/** Stamps the files as they were at `loadedAt`. One that has been written since is stale already. */
export function stampFiles(paths: readonly string[], loadedAt: number): FileStamps {
  return Object.fromEntries(
    paths.map((path) => {
      const { stamp, changedAt } = lookAt(path);
      // A file server whose clock is ahead must not make a file stale at every try.
      return [path, changedAt >= loadedAt && changedAt <= Date.now() + 1 ? STALE : stamp];
    }),
  );
}

export function haveChanged(files: FileStamps): boolean {
  return Object.entries(files).some(([path, stamp]) => lookAt(path).stamp !== stamp);
}

function lookAt(path: string): { stamp: string; changedAt: number } {
  try {
    // The change time moves even when a copy keeps the size and the modification time.
    const { size, ctimeMs } = statSync(path);
    return { stamp: `${size}@${ctimeMs}`, changedAt: ctimeMs };
  } catch {
    return { stamp: "missing", changedAt: 0 };
  }
}
