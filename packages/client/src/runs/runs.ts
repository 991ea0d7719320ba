import { type RunSummary, type Store, Timeline } from "@awf/core";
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

export type RunListing = Omit<RunSummary, "process" | "parks" | "answered"> & {
  /** Of an interrupted run: its last sign of life, which may be long before `updatedAt`. */
  readonly interruptedAt?: number;
};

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
  const listed: RunListing[] = [];
  for (const { process: _process, parks: _parks, answered: _answered, ...listing } of summaries) {
    if (listing.status !== "interrupted") listed.push(listing);
    else listed.push({ ...listing, interruptedAt: await lastAttemptEnd(store, listing.ref) });
  }
  return listed;
}

async function lastAttemptEnd(store: Store, ref: string): Promise<number | undefined> {
  const timeline = new Timeline();
  for (const entry of await store.read(ref, 0)) timeline.add(entry);
  return timeline.attempts.at(-1)?.endedAt;
}

async function heldRuns(store: Store, { workflow, limit }: RunsOptions): Promise<RunSummary[]> {
  const found = (await store.runs({ workflow, status: "parked" })).filter(({ held }) => held);
  return found.slice(Math.max(0, found.length - (limit ?? Infinity)));
}
