import type { Entry, RunDescription } from "@awf/client";
import { get, Refused, request } from "../state/api.ts";

export interface Loaded {
  readonly run: RunDescription;
  readonly entries: readonly Entry[];
}

/** The record has no such run, or no longer. */
export interface Missing {
  readonly missing: string;
}

/** Asks only for the entries that it lacks. */
export async function loadRun(run: string, last?: Loaded | Missing): Promise<Loaded | Missing> {
  const known = last && "run" in last ? last : undefined;
  try {
    if (!known) return await loadWhole(run);
    const entries = await entriesAfter(run, known.entries);
    return entries === known.entries ? known : { run: await get("run", { run }), entries };
  } catch (error) {
    if (error instanceof Refused && error.code === "no-run") return { missing: error.message };
    throw error;
  }
}

/** The description must be no older than the entries. A long run's is made while they are parsed. */
async function loadWhole(run: string): Promise<Loaded> {
  const logs = await request("logs", { run });
  const [{ entries }, description] = await Promise.all([
    logs.json() as Promise<{ entries: Entry[] }>,
    get<RunDescription>("run", { run }),
  ]);
  return { run: description, entries };
}

/** It reads its last entry again, because a new run may have taken a pruned one's name. */
async function entriesAfter(run: string, had: readonly Entry[]): Promise<readonly Entry[]> {
  const after = Math.max(0, had.length - 1);
  const { entries } = await get<{ entries: Entry[] }>("logs", { run, after });
  if (had.length === 0) return entries;
  if (entries[0]?.at !== had[after]?.at) return entriesAfter(run, []);
  return entries.length === 1 ? had : [...had, ...entries.slice(1)];
}
