import { type Cluster, clusterFor, work } from "@awf/client/coordinator";
import { tellService } from "@awf/client/internal";
import type { RunState } from "@awf/core";
import { loadConfig } from "../loading/load-config.ts";
import type { LoadOptions } from "../loading/load-file.ts";
import { type Notifier, startNotifier } from "../notifications/notifier.ts";
import { wakingHere } from "../planning/waking.ts";
import { keepStartingSchedules, type SlotNews } from "../schedules/start-due.ts";

export interface WorkerOptions extends LoadOptions {
  /** This machine's checkout of the project. */
  readonly cwd: string;
  readonly name: string;
  readonly concurrency: number;
  /**
   * Called just before the worker takes attempts. The worker stops when the returned signal aborts.
   */
  stopSignal(): AbortSignal;
  onReady(cluster: Cluster): void;
  /** An attempt has ended, or has failed to start. */
  onWorked(state: RunState): void;
  onSlot(news: SlotNews): void;
}

/**
 * Changes to the project's folder, runs the attempts that the scheduler sends, and starts
 * schedules.
 */
export async function runWorker(options: WorkerOptions): Promise<void> {
  const { cwd, name, concurrency, onWorked, warn } = options;
  const { awf } = wakingHere();
  process.chdir(cwd);
  const { notify } = await loadConfig(cwd, options);
  const cluster = await clusterFor({ cwd }, "A worker");
  const signal = options.stopSignal();
  let notifier: Promise<Notifier> | undefined;
  const onReady = () => {
    const place = { runRoot: cluster.runRoot, project: cwd };
    const leaveToService = () => tellService(place, { start: true });
    notifier ??= startNotifier(notify, { ...place, warn, leaveToService });
    options.onReady(cluster);
  };
  const over = new AbortController();
  const scheduling = (async () => {
    const stop = AbortSignal.any([signal, over.signal]);
    for await (const news of keepStartingSchedules({ project: cwd, warn, signal: stop }))
      options.onSlot(news);
  })();
  try {
    await work(cluster, { name, awf, concurrency, signal, onReady, onWorked, warn });
  } finally {
    over.abort();
    await scheduling;
    await (await notifier)?.finish();
  }
}
