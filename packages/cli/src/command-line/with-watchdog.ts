import { watchdogThread } from "@awf/runner/internal/watchdog";

/** For loading a command that hosts an attempt. The watchdog's thread boots meanwhile. */
export function withWatchdog<Loaded>(load: () => Promise<Loaded>): () => Promise<Loaded> {
  return () => {
    watchdogThread();
    return load();
  };
}
