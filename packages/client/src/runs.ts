import type { RunSummary } from "@awf/core";
import { type RecordOptions, withRecord } from "./record.ts";
import { refusal } from "./refusal-error.ts";
import { repairRuns } from "./repair.ts";

export interface RunsOptions extends RecordOptions {
  readonly workflow?: string;
  /** Only the newest so many. */
  readonly limit?: number;
}

export type RunListing = Omit<RunSummary, "process">;

/** Oldest first. */
export async function runs(options: RunsOptions = {}): Promise<RunListing[]> {
  const { workflow, limit } = options;
  if (limit !== undefined && !(Number.isSafeInteger(limit) && limit >= 0)) {
    throw refusal("usage", `The limit is a whole number from 0, not ${limit}.`);
  }
  return withRecord(options, async (record) => {
    const store = await record.open();
    if (!store) return [];
    await repairRuns(store, workflow);
    const summaries = await store.runs({ workflow, limit });
    return summaries.map(({ process: _process, ...listing }) => listing);
  });
}
