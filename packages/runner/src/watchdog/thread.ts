// Imports nothing of awf's, so that a command can start the thread before it loads the engine.
import { once } from "node:events";
import { Worker } from "node:worker_threads";

interface Thread {
  readonly worker: Worker | undefined;
  /** Resolves once the thread has started to watch, and receives signals. */
  readonly listening: Promise<void>;
}

let thread: Thread | undefined;

/**
 * The process's watchdog thread, which the first call starts. It takes as long to boot as the
 * engine takes to load, so call this early.
 */
export function watchdogThread(): Thread {
  thread ??= startThread();
  return thread;
}

function startThread(): Thread {
  let worker: Worker | undefined;
  const listening = (async () => {
    // An entry of its own in each bundle that holds this file.
    const entry = new URL("./watchdog-thread.js", import.meta.url);
    // The flags are for `hearSignals`. The empty environment keeps out NODE_OPTIONS' loaders.
    const execArgv = ["--expose-internals", "--no-warnings"];
    worker = new Worker(entry, { execArgv, env: {}, stdout: true, stderr: true });
    worker.on("error", () => undefined).unref();
    await once(worker, "message");
  })();
  listening.catch(() => undefined);
  return { worker, listening };
}
