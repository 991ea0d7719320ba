import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { announce, openRecord } from "@awf/client/coordinator";
import { logActivity } from "@awf/client/internal";
import { type LaterAttempt, type RunState, runRef } from "@awf/core";
import { isSuspension } from "@awf/core/internal";
import { type AttemptOptions, startAttempt, systemClock } from "@awf/engine";
import { ownStepChildren } from "@awf/harness/internal";
import { emitFrom } from "../events/emit-to.ts";
import { loadRehearsal } from "../loading/load-rehearsal.ts";
import { sourceLines, userFrames } from "../loading/user-frames.ts";
import { startNotifier } from "../notifications/notifier.ts";
import type { AttemptPlan } from "../planning/plan.ts";
import { startWatchdog } from "../watchdog/start-watchdog.ts";
import { AttemptChain } from "./attempt-chain.ts";
import { attemptHosts } from "./attempt-hosts.ts";
import { countWhileWorking } from "./count-working.ts";
import { type EndedAttempt, forcedEnd } from "./ended-attempt.ts";
import { holdCommands } from "./hold-commands.ts";
import { hostedAttempt } from "./hosted-attempt.ts";
import { KeepAwake } from "./keep-awake.ts";
import { prepareProject } from "./prepare-project.ts";
import type { ProcessEvents } from "./process-events.ts";
import type { ProgressView } from "./progress-view.ts";
import { registerRecord } from "./register-record.ts";
import { clearOutput } from "./run-folder.ts";
import { itemsIn } from "./run-items.ts";
import { savingOutput } from "./saving-output.ts";
import { informService, leaveNotifications } from "./service-link.ts";
import { workflowFiles } from "./workflow-files.ts";

/** How long the workflow's `finally` blocks get, once the attempt has ended. */
const UNWIND_MS = 1000;

/**
 * Wires the parts together and runs an attempt in this process. If that attempt ends in order to
 * rewind, the next runs here too. Rejects only when an attempt is refused. If the watchdog has to
 * end the attempt, `showForcedEnd` is called and the process exits.
 */
export async function hostAttempt(
  plan: AttemptPlan,
  view: ProgressView,
  events: ProcessEvents,
  showForcedEnd: (ended: EndedAttempt) => void,
): Promise<EndedAttempt> {
  const { workflow, id, later, timeoutMs, home, warn, runRoot } = plan;
  const { runRoot: configured, onLimit, maxRuns, notify } = plan.settings;
  const ref = runRef(workflow.meta.name, id);
  const launch = await prepareProject(plan, ref);
  const folder = join(runRoot, ref);
  const rehearsal = launch.rehearse ? await loadRehearsal(launch.rehearse, plan) : undefined;
  const clock = systemClock;
  let attempts: AttemptChain | undefined;
  let latest: RunState | undefined;
  const awake = rehearsal ? undefined : new KeepAwake(process.env, warn);
  const store = await openRecord(runRoot, { create: true });
  const announcement = await announce({
    home,
    leases: store.leases,
    token: plan.token,
    onPoke: () => void attempts?.current.record.catchUp().catch((error) => attempts?.fail(error)),
  });
  const notifier = await startNotifier(notify, {
    ...{ runRoot, project: launch.cwd, ref, warn },
    leaveToService: () => leaveNotifications(runRoot, launch),
  });
  try {
    registerRecord({ cwd: launch.cwd, runRoot, configured }, warn);
    const hostsFor = (later: LaterAttempt | undefined) =>
      attemptHosts(
        { ...plan, launch, later },
        {
          ref,
          store,
          rehearsal,
          announced: announcement.process,
          onFault: (fault) => attempts?.fail(fault),
        },
      );
    const hosts = hostsFor(later);
    if (later && view.recall) view.recall(await store.read(ref, 0));
    events.catchSignals(() => view.onCancelling());
    const { token } = announcement.process;
    const beat = await startWatchdog(
      { ref, runRoot, home, token, notifies: Boolean(notify?.length) },
      {
        interactive: view.operator !== undefined,
        outlivesTerminal: () => events.outlivesTerminal,
        warn,
        onForcedEnd(ending, error) {
          view.close();
          if (!ending || !latest) return warn(`${ref} was blocked, and its end is not recorded.`);
          showForcedEnd(forcedEnd(latest, folder, ending, error));
        },
      },
    );
    let letCodeStart = () => {};
    const options: Omit<AttemptOptions, "host"> = {
      followsRestarts: true,
      ready: new Promise<void>((resolve) => {
        letCodeStart = resolve;
      }),
      workflow,
      id,
      launch: { ...launch, waking: launch.waking && { ...launch.waking, maxRuns } },
      emitTo: emitFrom(launch, runRoot),
      commandFor: holdCommands(ref, launch, runRoot),
      sourceOf: (error) => sourceLines(userFrames(error)),
      files: () => workflowFiles(launch, plan),
      lacking: launch.waking?.variables.filter((name) => process.env[name] === undefined),
      aroundStep: ownStepChildren(`steps of ${store.id} in ${folder}`, later === undefined),
      store: savingOutput(store, folder, () => latest),
      clock,
      timeoutMs,
      onLimit,
      worktrees: plan.settings.worktrees,
      process: announcement.process,
      onEntries(entries, state) {
        if (!latest && state.attempt === 1) clearOutput(folder);
        // After a restart, the next attempt reads the run from its start.
        const unseen = latest ? state.position - latest.position : entries.length;
        if (unseen <= 0) return;
        latest = state;
        awake?.follow(state);
        view.show(entries.slice(-unseen), state);
      },
      operator: notifier.watching(view.operator),
      onActivity(agent, activity) {
        logActivity(folder, agent, { ...activity, turn: latest?.agents.get(agent)?.turns });
        view.onActivity?.(agent, activity);
      },
    };
    attempts = new AttemptChain(await startAttempt({ ...options, ...hosts, later }), (next) =>
      startAttempt({ ...options, ...hostsFor(next), later: next }),
    );
    events.attach(attempts);
    const counted = later?.how === "wake" && !launch.remote;
    const stopCounting = counted ? countWhileWorking(attempts) : undefined;
    const hosted = hostedAttempt(attempts, plan, events);
    view.attach(hosted);
    beat();
    // Whoever detached the run is waiting to hear that the service knows of it.
    if (later?.how !== "wake") await hosted.informed;
    letCodeStart();

    const result = await attempts.ended.finally(() => {
      view.close();
      stopCounting?.();
    });
    const attempt = attempts.current;
    const { state } = attempt.record;
    await hosted.informed;
    const served = await informService(plan, state);
    // The code of a parked or interrupted attempt is not unwound, since a later attempt goes on
    // from there.
    if (!isSuspension(result.ending)) {
      await Promise.race([attempt.unwound, setTimeout(UNWIND_MS)]);
    }
    const recordLost = (await store.head().catch(() => undefined)) === undefined;
    const entries =
      result.ending.outcome === "parked" ? [] : await store.read(ref, 0).catch(() => []);
    const items = itemsIn(entries.slice(0, state.position), state);
    return { ...result, ref, attempt: attempt.number, state, folder, items, recordLost, served };
  } finally {
    awake?.release();
    await announcement.close();
    await notifier.finish();
    // The ending is on disk, or was reported as lost; a failure to close adds nothing to that.
    await store.close().catch(() => undefined);
  }
}
