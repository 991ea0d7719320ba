import { createRequire } from "node:module";
import { formatDuration, parseDuration } from "@awf/core";

const DEFAULT = "30s";

/** On a thread of its own, since the user's code may never return to the event loop. */
const WATCHDOG = `
  const { flag, ms } = require("node:worker_threads").workerData;
  if (Atomics.wait(flag, 0, 0, ms) === "timed-out") {
    try { process.kill(-process.pid, "SIGKILL"); } catch { process.kill(process.pid, "SIGKILL"); }
  }`;

/** How long a wake may take to start its attempt. `env` is the run's. */
export function loadLimitMs(env: NodeJS.ProcessEnv = {}): number {
  const given = process.env.AWF_LOAD_TIMEOUT || env.AWF_LOAD_TIMEOUT || DEFAULT;
  return parseDuration(given, "AWF_LOAD_TIMEOUT:");
}

/** Kills this process and its group once it is `limitMs` old, unless the result is called first. */
export function limitLoading(limitMs: number = loadLimitMs()): () => void {
  // Not imported, because every waker loads this file too.
  const { Worker }: typeof import("node:worker_threads") = createRequire(import.meta.url)(
    "node:worker_threads",
  );
  const flag = new Int32Array(new SharedArrayBuffer(4));
  const workerData = { flag, ms: limitMs - performance.now() };
  new Worker(WATCHDOG, { eval: true, workerData, env: {}, execArgv: [] }).unref();
  return () => {
    Atomics.store(flag, 0, 1);
    Atomics.notify(flag, 0);
  };
}

/** Why a wake's process, which ended as `account` says after `tookMs`, started no attempt. */
export function whyNotLoaded(account: string, tookMs: number, limitMs: number): string {
  return tookMs < limitMs
    ? `The workflow or the configuration did not load: ${account}`
    : `The workflow or the configuration did not finish loading in ${formatDuration(limitMs)}, so its process was ended. Move slow work into the workflow's run function, or raise AWF_LOAD_TIMEOUT.`;
}
