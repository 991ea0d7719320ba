import type { Entry, RunDescription } from "@awf/client";
import { get, Refused, request } from "../state/api.ts";

export interface Loaded {
  readonly run: RunDescription;
  readonly entries: readonly Entry[];
}

/** The record has no such run. `missing` is the server's message. */
export interface Missing {
  readonly missing: string;
}

/** Loads a run. Given the `last` result, fetches only the newer entries. */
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

/**
 * Requests the description second, so that it is no older than the entries. The server builds it
 * while the page parses them.
 */
async function loadWhole(run: string): Promise<Loaded> {
  const logs = await request("logs", { run });
  const [{ entries }, description] = await Promise.all([
    logs.json() as Promise<{ entries: Entry[] }>,
    get<RunDescription>("run", { run }),
  ]);
  return { run: description, entries };
}

/** Fetches the last known entry again, to notice a new run that has taken a pruned run's name. */
async function entriesAfter(run: string, had: readonly Entry[]): Promise<readonly Entry[]> {
  const after = Math.max(0, had.length - 1);
  const { entries } = await get<{ entries: Entry[] }>("logs", { run, after });
  if (had.length === 0) return entries;
  if (entries[0]?.at !== had[after]?.at) return entriesAfter(run, []);
  return entries.length === 1 ? had : [...had, ...entries.slice(1)];
}
