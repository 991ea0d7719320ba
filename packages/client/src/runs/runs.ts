import type { RunSummary, Store } from "@awf/core";
import type { RecordHandle, RecordOptions } from "../record/record.ts";
import { repairRuns } from "../record/repair.ts";
import { refusal } from "../refusal-error.ts";

export interface RunsOptions extends RecordOptions {
  readonly workflow?: string;
  /** Only the runs that are held. */
  readonly held?: boolean;
  /** Only the newest so many. */
  readonly limit?: number;
}

export type RunListing = Omit<RunSummary, "process" | "parks" | "answered">;

/** Oldest first. */
export async function listRuns(record: RecordHandle, options: RunsOptions): Promise<RunListing[]> {
  const { workflow, held, limit } = options;
  if (limit !== undefined && !(Number.isSafeInteger(limit) && limit >= 0)) {
    throw refusal("usage", `The limit is a whole number from 0, not ${limit}.`);
  }
  const store = await record.open();
  if (!store) return [];
  await repairRuns(store, workflow);
  const summaries = await (held ? heldRuns(store, options) : store.runs({ workflow, limit }));
  return summaries.map(
    ({ process: _process, parks: _parks, answered: _answered, ...listing }) => listing,
  );
}

async function heldRuns(store: Store, { workflow, limit }: RunsOptions): Promise<RunSummary[]> {
  const found = (await store.runs({ workflow, status: "parked" })).filter(({ held }) => held);
  return found.slice(Math.max(0, found.length - (limit ?? Infinity)));
}
