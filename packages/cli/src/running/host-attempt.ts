import { createRequire } from "node:module";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { announce } from "@awf/client/coordinator";
import type { Launch } from "@awf/core";
import {
  type Attempt,
  type AttemptResult,
  harnessHost,
  startAttempt,
  systemClock,
} from "@awf/engine";
import { openStore } from "@awf/store-sqlite";
import type { Workflow } from "@awf/workflow";
import type { Settings } from "../loading/load-config.ts";
import type { Rehearsal } from "../loading/load-rehearsal.ts";
import { activityWriter } from "./activity-log.ts";
import type { ProcessEvents } from "./process-events.ts";
import type { ProgressView } from "./progress-view.ts";

/** How long the workflow's `finally` blocks get, once the attempt has ended. */
const UNWIND_MS = 1000;

export interface AttemptPlan {
  readonly workflow: Workflow;
  readonly id: string;
  readonly launch: Omit<Launch, "version">;
  readonly timeoutMs?: number;
  readonly rehearsal?: Rehearsal;
  readonly settings: Settings & { readonly maxAgents: number };
  readonly home: string;
  readonly runRoot: string;
  /** The run's own folder. */
  readonly folder: string;
}

export interface EndedAttempt extends AttemptResult {
  readonly ref: string;
  readonly attempt: number;
}

/** Wires the parts together and runs one attempt in this process. Rejects only when it is refused. */
export async function hostAttempt(
  plan: AttemptPlan,
  view: ProgressView,
  events: ProcessEvents,
): Promise<EndedAttempt> {
  const { workflow, id, launch, timeoutMs, home } = plan;
  const clock = systemClock;
  let attempt: Attempt | undefined;
  const store = await openStore(plan.runRoot, { create: true });
  const announcement = await announce({
    home,
    onPoke: () => void attempt?.record.catchUp().catch((error) => attempt?.fail(error)),
  });
  try {
    const host =
      plan.rehearsal?.(clock, (fault) => attempt?.fail(fault)) ??
      harnessHost({
        ...plan.settings,
        env: process.env,
        token: announcement.process.token,
        channels: join(home, "channels"),
        wfaScript: createRequire(import.meta.url).resolve("@awf/wfa/wfa.cjs"),
        transcripts: join(plan.folder, "transcripts"),
        clock,
      });
    const logActivity = activityWriter(plan.folder);
    events.catchSignals();
    attempt = await startAttempt({
      workflow,
      id,
      launch,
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
    events.attach(attempt);
    view.attach(attempt);

    const result = await attempt.ended;
    view.close();
    // An interrupted attempt's code is left where it is, for a later attempt to go on from.
    if (result.ending.outcome !== "interrupted") {
      await Promise.race([attempt.unwound, setTimeout(UNWIND_MS)]);
    }
    return { ...result, ref: attempt.ref, attempt: attempt.number };
  } finally {
    await announcement.close();
    // The ending is on disk, or was reported as lost; a failure to close adds nothing to that.
    await store.close().catch(() => undefined);
  }
}
