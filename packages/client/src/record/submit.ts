import type { Decision, OutsideCommand, RunState, Store } from "@awf/core";
import { poke } from "../liveness/probe.ts";
import { RefusalError } from "../refusal-error.ts";
import { loadRun } from "./load-run.ts";
import type { RecordHandle } from "./record.ts";
import { repairRun } from "./repair.ts";
import { requireRun } from "./run-lookup.ts";

/**
 * Submits a command to the run's rules, and tells the live attempt about any new entries. Rejects
 * on any refusal except `duplicate`. `check` sees the run first, and may reject to stop the
 * command.
 */
export async function submit(
  record: RecordHandle,
  run: string,
  command: OutsideCommand,
  check?: (state: RunState) => Promise<void>,
): Promise<Decision & { readonly store: Store }> {
  const { store, summary } = await requireRun(record, run);
  const { connections } = record;
  await repairRun(store, summary, connections);
  const loaded = await loadRun(store, summary.ref);
  await check?.(loaded.state);
  const decision = await loaded.submit(command);
  const { entries, state, refusal } = decision;
  const attempt = entries.length > 0 && !state.ending ? state.start?.process : undefined;
  await (connections ? connections.poke(attempt) : poke(attempt));
  if (refusal && refusal.code !== "duplicate") throw new RefusalError(refusal);
  return { ...decision, store };
}
