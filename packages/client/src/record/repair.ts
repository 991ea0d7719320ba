import {
  type AttemptProcess,
  isAwfError,
  LIMITS,
  type RunState,
  type RunSummary,
  type Store,
} from "@awf/core";
import { ignoreCodes } from "@awf/core/internal";
import type { Connections } from "../liveness/connections.ts";
import { lastHeartbeat } from "../liveness/heartbeat.ts";
import { hasLeftItsSocket, isDead, removeSocket } from "../liveness/liveness.ts";
import { poke } from "../liveness/probe.ts";
import type { FileStamps } from "../project/file-stamps.ts";
import { loadRun } from "./load-run.ts";

/** Records timeouts, and the attempt's death, since no process may be alive to record them. */
export function repairRun(
  store: Store,
  summary: RunSummary,
  connections?: Connections,
): Promise<void> {
  return repairEach(store, [summary], connections);
}

export async function repairRuns(store: Store, workflow?: string): Promise<void> {
  const running = await store.runs({ workflow, status: "running" });
  const due = await store.runs({ workflow, dueBy: Date.now() });
  const suspects = new Map([...running, ...due].map((summary) => [summary.ref, summary]));
  await repairEach(store, [...suspects.values()]);
}

async function repairEach(
  store: Store,
  summaries: readonly RunSummary[],
  connections?: Connections,
): Promise<void> {
  const tokens = summaries.flatMap((summary) => liveProcess(summary)?.token ?? []);
  const held = await store.leases?.held(tokens);
  // A pid proves nothing in a shared record, where two machines may have one name.
  const died = async (attempt: AttemptProcess) => {
    if (held && !held.has(attempt.token)) return true;
    if (await connections?.isAlive(attempt)) return false;
    return held ? hasLeftItsSocket(attempt) : isDead(attempt);
  };
  for (const summary of summaries) {
    const attempt = liveProcess(summary);
    const dead = attempt && (await died(attempt)) ? attempt : undefined;
    // A newer awf's run must not keep the others from being read. Reading it still refuses.
    await repair(store, summary, dead).catch(ignoreCodes("unsupported-version"));
  }
}

async function repair(store: Store, summary: RunSummary, dead?: AttemptProcess): Promise<void> {
  const due = mayHaveTimedOut(summary);
  if (!dead && !due) return;

  const run = await loadRun(store, summary.ref);
  const files = dead && (await filesIfHeld(run.state));
  const aliveAt = dead && (await lastHeartbeat(dead.socket));
  try {
    if (due) await run.submit({ type: "expire-due" });
    if (dead) await run.submit({ type: "mark-interrupted", of: summary.attempt, files, aliveAt });
  } catch (error) {
    // A user with read-only access must still be able to read. Any other problem recurs at their
    // next call.
    if (isAwfError(error, "unreachable")) return;
    throw error;
  }
  if (dead) removeSocket(dead.socket);
  else await poke(liveProcess(summary));
}

/** The files to watch, if this crash is one too many and so holds the run. */
async function filesIfHeld({ start, failedWakes }: RunState): Promise<FileStamps | undefined> {
  if (!start || start.launch.remote || failedWakes + 1 < LIMITS.failedWakes) return undefined;
  const { stampLaunch } = await import("../holding/launch-files.ts");
  return stampLaunch(start.launch, Date.now());
}

function liveProcess(summary: RunSummary): AttemptProcess | undefined {
  return summary.status === "running" ? summary.process : undefined;
}

/** False for a run that only waits to be woken, so that a backlog is not loaded at each check. */
function mayHaveTimedOut({ dueAt, wakeAt, openQuestions, openRequests = 0 }: RunSummary): boolean {
  const hasQuestions = openQuestions > openRequests;
  return dueAt !== undefined && dueAt <= Date.now() && (dueAt !== wakeAt || hasQuestions);
}
