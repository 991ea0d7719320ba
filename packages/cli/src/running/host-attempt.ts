import { createRequire } from "node:module";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { announce, openRecord } from "@awf/client/coordinator";
import { isSuspension, type LaterAttempt, type RunState, runRef } from "@awf/core";
import {
  type Attempt,
  type AttemptResult,
  harnessHost,
  startAttempt,
  systemClock,
} from "@awf/engine";
import type { Workflow } from "@awf/workflow";
import type { Settings } from "../loading/load-config.ts";
import type { LoadOptions } from "../loading/load-file.ts";
import { loadRehearsal } from "../loading/load-rehearsal.ts";
import { runSandboxes } from "../sandboxing/run-sandboxes.ts";
import { activityWriter } from "./activity-log.ts";
import { type BareLaunch, emitFrom } from "./emit-to.ts";
import type { ProcessEvents } from "./process-events.ts";
import type { ProgressView } from "./progress-view.ts";
import { registerRecord } from "./register-record.ts";
import { clearOutput } from "./run-folder.ts";

/** How long the workflow's `finally` blocks get, once the attempt has ended. */
const UNWIND_MS = 1000;
const MAX_AGENTS = 8;

export interface AttemptPlan extends LoadOptions {
  readonly workflow: Workflow;
  readonly id: string;
  readonly launch: BareLaunch;
  readonly later?: LaterAttempt;
  readonly timeoutMs?: number;
  readonly settings: Settings;
  readonly runRoot: string;
  /** Of the lease that a worker holds for this attempt. */
  readonly token?: string;
}

export interface EndedAttempt extends AttemptResult {
  readonly ref: string;
  readonly attempt: number;
  /** As the attempt left it. */
  readonly state: RunState;
  /** The run's own folder. */
  readonly folder: string;
  /** The record can no longer be read, so there is nothing to continue. */
  readonly recordLost: boolean;
}

/** Wires the parts together and runs one attempt in this process. Rejects only when it is refused. */
export async function hostAttempt(
  plan: AttemptPlan,
  view: ProgressView,
  events: ProcessEvents,
): Promise<EndedAttempt> {
  const { workflow, id, launch, later, timeoutMs, home, runRoot } = plan;
  const { runRoot: configured, ...settings } = plan.settings;
  const folder = join(runRoot, workflow.meta.name, id);
  const rehearsal = launch.rehearse && (await loadRehearsal(launch.rehearse, plan));
  const clock = systemClock;
  let attempt: Attempt | undefined;
  const store = await openRecord(runRoot, { create: true });
  const announcement = await announce({
    home,
    leases: store.leases,
    token: plan.token,
    onPoke: () => void attempt?.record.catchUp().catch((error) => attempt?.fail(error)),
  });
  try {
    registerRecord({ cwd: launch.cwd, runRoot, configured });
    const host = rehearsal
      ? rehearsal(clock, (fault) => attempt?.fail(fault))
      : harnessHost({
          ...settings,
          maxAgents: launch.maxAgents ?? MAX_AGENTS,
          env: process.env,
          process: announcement.process,
          placement: launch.placement,
          keepPanes: launch.keepPanes,
          caller: launch.caller,
          channels: join(home, "channels"),
          wfaScript: createRequire(import.meta.url).resolve("@awf/wfa/wfa.cjs"),
          transcripts: join(folder, "transcripts"),
          sandboxes: runSandboxes({
            launch,
            home,
            runRoot,
            ref: runRef(workflow.meta.name, id),
            harnesses: settings.harnesses,
          }),
          clock,
        });
    const logActivity = activityWriter(folder);
    events.catchSignals();
    attempt = await startAttempt({
      workflow,
      id,
      launch,
      later,
      emitTo: emitFrom(launch, runRoot),
      store,
      clock,
      host,
      timeoutMs,
      process: announcement.process,
      onEntries: view.show,
      operator: view.operator,
      onActivity(agent, activity) {
        logActivity(agent, activity);
        view.onActivity?.(agent, activity);
      },
    });
    if (attempt.number === 1) clearOutput(folder);
    events.attach(attempt);
    view.attach(attempt);

    const result = await attempt.ended;
    const { state } = attempt.record;
    view.close();
    // A parked or interrupted attempt's code is left where it is, for a later one to go on from.
    if (!isSuspension(result.ending)) {
      await Promise.race([attempt.unwound, setTimeout(UNWIND_MS)]);
    }
    const recordLost = (await store.head().catch(() => undefined)) === undefined;
    return { ...result, ref: attempt.ref, attempt: attempt.number, state, folder, recordLost };
  } finally {
    await announcement.close();
    // The ending is on disk, or was reported as lost; a failure to close adds nothing to that.
    await store.close().catch(() => undefined);
  }
}
