import { type RunSummary, type Store, Timeline } from "@awf/core";
import { byActivity } from "@awf/core/internal";
import type { RecordHandle, RecordOptions } from "../record/record.ts";
import { repairRuns } from "../record/repair.ts";
import { refusal } from "../refusal-error.ts";
import { completeSummary, latestRuns } from "./latest-runs.ts";

/** The options of `runs`. */
export interface RunsOptions extends RecordOptions {
  /** Only this workflow's runs. */
  readonly workflow?: string;
  /** Only the runs that are held. */
  readonly held?: boolean;
  /**
   * Only the runs of one kind.
   *
   * - `needs-you`: those that have an open question or request, or are held.
   * - `failed`: those that ended badly and will not go on by themselves, or have a failed item.
   */
  readonly only?: "needs-you" | "failed";
  /**
   * `created`, the default, lists the oldest run first. `activity` lists the most recently active
   * first.
   */
  readonly order?: "created" | "activity";
  /**
   * The most runs to list. awf keeps the newest, or with `only` or `order: "activity"` the most
   * recently active. Default: no limit.
   */
  readonly limit?: number;
}

/** One run in the list that `runs` gives. */
export type RunListing = Omit<RunSummary, "process" | "parks" | "answered" | "hasWorktrees"> & {
  /** When an interrupted run last showed a sign of life. That may be long before `updatedAt`. */
  readonly interruptedAt?: number;
};

export async function listRuns(record: RecordHandle, options: RunsOptions): Promise<RunListing[]> {
  const { workflow, limit, only, order } = options;
  if (limit !== undefined && !(Number.isSafeInteger(limit) && limit >= 0)) {
    throw refusal("usage", `The limit is a whole number from 0, not ${limit}.`);
  }
  checkChoice("only", only, ["needs-you", "failed"]);
  checkChoice("order", order, ["created", "activity"]);
  const store = await record.open();
  if (!store) return [];
  await repairRuns(store, workflow);
  const listed: RunListing[] = [];
  for (const found of await summariesFor(store, options)) {
    const summary = await completeSummary(store, found);
    const { process: _process, parks: _p, answered: _a, hasWorktrees: _w, ...listing } = summary;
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

async function summariesFor(store: Store, options: RunsOptions): Promise<RunSummary[]> {
  const { workflow, held, only, order, limit } = options;
  if (held) return heldRuns(store, options);
  if (order === "activity") return latestRuns(store, { workflow, only, limit });
  if (only === undefined) return store.runs({ workflow, limit });
  const found = await latestRuns(store, { workflow, only, limit });
  return found.reverse().sort((a, b) => a.createdAt - b.createdAt);
}

async function heldRuns(store: Store, options: RunsOptions): Promise<RunSummary[]> {
  const { workflow, only, order, limit = Infinity } = options;
  const found = (await store.runs({ workflow, status: "parked" })).filter(
    ({ held, failed }) => held && (only !== "failed" || failed),
  );
  if (order === "activity") return found.reverse().sort(byActivity).slice(0, limit);
  return found.slice(Math.max(0, found.length - limit));
}

function checkChoice(name: string, given: string | undefined, choices: readonly string[]): void {
  if (given === undefined || choices.includes(given)) return;
  throw refusal("usage", `\`${name}\` is ${choices.join(" or ")}, not ${JSON.stringify(given)}.`);
}
