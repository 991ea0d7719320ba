import { statSync } from "node:fs";

/** Each file's stamp, by path. A stamp is a text that changes whenever the file does. */
export type FileStamps = Readonly<Record<string, string>>;

/** No file has this stamp, so the next tick finds a change. */
const STALE = "stale";

/** Stamps the files as they were at `loadedAt`. A file that was written since counts as changed. */
export function stampFiles(paths: readonly string[], loadedAt: number): FileStamps {
  return Object.fromEntries(
    paths.map((path) => {
      const { stamp, changedAt } = stampOf(path);
      // A file server whose clock is ahead must not make a file stale at every try.
      return [path, changedAt >= loadedAt && changedAt <= Date.now() + 1 ? STALE : stamp];
    }),
  );
}

export function haveChanged(files: FileStamps): boolean {
  return Object.entries(files).some(([path, stamp]) => stampOf(path).stamp !== stamp);
}

function stampOf(path: string): { stamp: string; changedAt: number } {
  try {
    // The change time moves even when a copy keeps the size and the modification time.
    const { size, ctimeMs } = statSync(path);
    return { stamp: `${size}@${ctimeMs}`, changedAt: ctimeMs };
  } catch {
    return { stamp: "missing", changedAt: 0 };
  }
}
