import type { Decision, OutsideCommand, Store } from "@awf/core";
import { poke } from "../liveness/probe.ts";
import { RefusalError } from "../refusal-error.ts";
import { loadRun } from "./load-run.ts";
import type { RecordHandle } from "./record.ts";
import { repairRun } from "./repair.ts";
import { requireRun } from "./run-lookup.ts";

/** Puts a command to the rules, and tells the live attempt of what they recorded. */
export async function submit(
  record: RecordHandle,
  run: string,
  command: OutsideCommand,
): Promise<Decision & { readonly store: Store }> {
  const { store, summary } = await requireRun(record, run);
  await repairRun(store, summary);
  const decision = await (await loadRun(store, summary.ref)).submit(command);
  const { entries, state, refusal } = decision;
  if (entries.length > 0 && !state.ending) await poke(state.start?.process);
  if (refusal) throw new RefusalError(refusal);
  return { ...decision, store };
}
