import { isAwfError, type RunSummary, type Store } from "@awf/core";
import { poke } from "./knock.ts";
import { isDead, removeSocket } from "./liveness.ts";
import { loadRun } from "./run-lookup.ts";

/** Records what no live process may be there to record: timeouts, and the attempt's own death. */
export async function repairRun(store: Store, summary: RunSummary): Promise<void> {
  const attempt = summary.status === "running" ? summary.process : undefined;
  const dead = attempt !== undefined && (await isDead(attempt));
  const due = summary.dueAt !== undefined && summary.dueAt <= Date.now();
  if (!dead && !due) return;

  const run = await loadRun(store, summary.ref);
  try {
    if (due) await run.submit({ type: "expire-due" });
    if (dead) await run.submit({ type: "mark-interrupted", of: summary.attempt });
  } catch (error) {
    // One who may only read still gets to. Any other trouble shows again in what they do next.
    if (isAwfError(error, "unreachable")) return;
    throw error;
  }
  await (dead ? removeSocket(attempt.socket) : poke(attempt));
}

export async function repairRuns(store: Store, workflow?: string): Promise<void> {
  const running = await store.runs({ workflow, status: "running" });
  const due = await store.runs({ workflow, dueBy: Date.now() });
  const suspects = new Map([...running, ...due].map((summary) => [summary.ref, summary]));
  for (const summary of suspects.values()) await repairRun(store, summary);
}
