import { isDeepStrictEqual } from "node:util";
import { AwfError, apply, initialState, isAwfError, type Store, summaryOf } from "@awf/core";
import { openStore } from "@awf/store-sqlite";
import { configuredFor } from "../project/configured.ts";
import { repairRuns } from "../record/repair.ts";

export interface MigrateOptions {
  /** The project whose configuration names the store to copy to. */
  readonly cwd: string;
  /** The folder of the SQLite record. Default: the project's run root. */
  readonly from?: string;
}

export interface Migrated {
  readonly ref: string;
  /** `present`: an earlier migration copied it. */
  readonly outcome: "copied" | "present" | "refused";
  readonly why?: string;
}

/** Copies each run of a SQLite record in one transaction. It may be repeated, and removes nothing. */
export async function* migrate({ cwd, from }: MigrateOptions): AsyncIterable<Migrated> {
  const configured = await configuredFor({ cwd }, "search");
  if (!configured) {
    throw new AwfError(
      "usage",
      `The awf.config.ts of ${cwd} names no store to copy to. Add \`store: postgres({ url })\`, from @awf/store-postgres.`,
    );
  }
  const folder = from ?? configured.runRoot;
  const source = await openStore(folder).catch((error) => {
    if (!isAwfError(error, "no-run")) throw error;
    throw new AwfError("no-run", `${folder} has no SQLite record. Name its folder with --from.`);
  });
  let target: Store | undefined;
  try {
    target = await configured.store.open({ create: true });
    await repairRuns(source);
    for (const { ref } of await source.runs())
      yield { ref, ...(await copy(ref, source, target).catch(refusedAsNewer)) };
    yield* copyNotes(source, target);
  } finally {
    await Promise.all([source.close(), target?.close()]);
  }
}

/** Keeps any note that the target already has, since that one is newer. Yields only failures. */
async function* copyNotes(source: Store, target: Store): AsyncIterable<Migrated> {
  for (const { key, value } of (await source.notes?.list("")) ?? []) {
    if (target.notes) await target.notes.put(key, value, undefined);
    else yield { ref: key, outcome: "refused", why: "the store has no `notes` to keep it in." };
  }
}

function refusedAsNewer(error: unknown): Omit<Migrated, "ref"> {
  if (!isAwfError(error, "unsupported-version")) throw error;
  return { outcome: "refused", why: `${error.code}: ${error.message}` };
}

async function copy(ref: string, source: Store, target: Store): Promise<Omit<Migrated, "ref">> {
  const refused = (why: string) => ({ outcome: "refused", why }) as const;
  const entries = await source.read(ref, 0);
  const state = entries.reduce(apply, initialState(ref));
  if (!state.ending) return refused("it is running. Let it end or park, then migrate again.");

  const there = await target.read(ref, 0);
  if (!isDeepStrictEqual(there.slice(0, entries.length), entries.slice(0, there.length)))
    return refused("the store has a run of that name with another history.");
  if (there.length >= entries.length) return { outcome: "present" };

  const position = there.length;
  const change = { position, entries: entries.slice(position), summary: summaryOf(state) };
  const result = await target.append(change);
  if (result.kind === "conflict") return copy(ref, source, target);
  if (result.kind === "appended") return { outcome: "copied" };
  return refused(`it differs only in letter case from the store's run ${result.ref}.`);
}
