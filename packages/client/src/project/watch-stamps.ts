import { type FileStamps, haveChanged } from "./file-stamps.ts";

/**
 * A checkout or a deploy writes many files. Waking halfway through would only hold the run again.
 */
const SETTLE_MS = 300;

export interface StampWatcher {
  /** The files no longer match their stamps, and have stopped changing. */
  changed(): void;
  failed(error: unknown): void;
}

/**
 * Watches files, including missing ones, and returns a function that stops watching. A change from
 * before the call is reported too. This is for long-lived processes, but does not keep one alive.
 */
export async function watchStamps(
  files: FileStamps,
  { changed, failed }: StampWatcher,
): Promise<() => Promise<void>> {
  // Loaded here, so that short commands do not pay for it.
  const { watch } = await import("chokidar");
  let settling: NodeJS.Timeout | undefined;
  const lookSoon = () => {
    clearTimeout(settling);
    settling = setTimeout(() => haveChanged(files) && changed(), SETTLE_MS).unref();
  };
  const watcher = watch(Object.keys(files), { ignoreInitial: true, persistent: false, depth: 0 })
    .on("ready", lookSoon)
    .on("all", lookSoon)
    .on("error", failed);
  return async () => {
    await watcher.close();
    clearTimeout(settling);
  };
}
