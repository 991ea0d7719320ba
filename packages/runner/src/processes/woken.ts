import { awfHome, configFileIn, inCheckout, isDue, openRecord } from "@awf/client/coordinator";
import { launchToWake, type WakeHandover, wakeFailure } from "@awf/client/internal";
import { AwfError, type Launch, RunRecord, type RunState, type Store } from "@awf/core";
import { loadState } from "@awf/core/internal";
import { leaveNotifications } from "../hosting/service-link.ts";
import { workflowFiles } from "../hosting/workflow-files.ts";
import { loadConfig } from "../loading/load-config.ts";
import { startNotifier } from "../notifications/notifier.ts";
import { type Waking, wakingHere } from "../planning/waking.ts";
import { limitLoading } from "../watchdog/start-watchdog.ts";
import { type AttemptLog, runUnattended } from "./unattended.ts";

/** Runs the attempt that a waker has handed over, and gives this process's exit code. */
export async function runWoken(handover: WakeHandover, log: AttemptLog): Promise<number> {
  const { runRoot, ref, after, worker } = handover;
  const loaded = limitLoading(handover.loadMs);
  const here = wakingHere();
  // The configuration may name the store, so load it first. A failure is ignored here, and is
  // recorded when the attempt awaits `settings` below.
  const cwd = process.cwd();
  const loader = { base: cwd, home: awfHome(), warn: log.warn };
  const settings = loadConfig(cwd, loader);
  await settings.catch(() => undefined);
  const store = await openRecord(runRoot);
  const record = new RunRecord(store, ref, Date.now, await knownState(store, ref));
  const stillWaits = async () => {
    await record.catchUp();
    return record.state.attempt === after && isDue(record.state);
  };
  let launch: Launch | undefined;
  try {
    if (!(await stillWaits())) return 0;
    launch = launchFor(handover, record.state, store, cwd, here);
    requireConfig(launch);
    const later = { how: "wake", after } as const;
    const attempt = { ref, launch, later, runRoot, token: worker?.token, onLoaded: loaded };
    return await runUnattended(attempt, log, settings);
  } catch (error) {
    loaded();
    // Another waker's process has the run, or it was cancelled.
    if (!(await stillWaits()) && (error as AwfError).code === "taken") return 0;
    const targets = (await settings.catch(() => undefined))?.notify;
    const notifier = await startNotifier(targets, {
      ...{ runRoot, project: cwd, ref, warn: log.warn },
      leaveToService: () => leaveNotifications(runRoot, launch ?? { cwd, waking: here }),
    });
    await record.submit({
      type: "fail-wake",
      of: after,
      worker: worker?.name,
      ...wakeFailure(error, ref, worker ? undefined : runRoot),
      files: launch && workflowFiles(launch, loader, { withMissing: true }),
    });
    await notifier.finish();
    throw error;
  } finally {
    await store.close();
  }
}

/** A record that cannot be read fails again in `catchUp`, where that is dealt with. */
async function knownState(store: Store, ref: string): Promise<RunState | undefined> {
  return (await loadState(store, ref).catch(() => undefined))?.state;
}

/** The recorded launch, with the folder and the awf that the waker has chosen. */
function launchFor(
  { runRoot, ref, worker }: WakeHandover,
  { start }: RunState,
  store: Store,
  cwd: string,
  { node, awf, path }: Waking,
): Launch {
  if (!start) throw new AwfError("no-run", `There is no run ${ref}.`);
  if (worker) return { ...inCheckout(start.launch, cwd), remote: { worker: worker.name } };
  const launch = launchToWake(start.launch, { ref, runRoot, checkout: store.leases && cwd });
  return { ...launch, waking: launch.waking && { ...launch.waking, node, awf, path } };
}

/**
 * Throws if the run's configuration file is gone. Without it, the run would fail or use other
 * models.
 */
function requireConfig({ cwd, configured }: Launch): void {
  if (!configured || configFileIn(cwd) !== undefined) return;
  throw new AwfError(
    "usage",
    `The configuration file in ${cwd}, such as awf.config.ts, is missing. Put it back, or retry the run to go on without one.`,
  );
}
