import { parseRunRef, RunRecord, type RunSummary, type Store } from "@awf/core";
import type { RecordHandle, RecordOptions } from "./record.ts";
import { RefusalError, refusal } from "./refusal-error.ts";

export interface RunOptions extends RecordOptions {
  /** `{workflow}/{id}`, or an id that only one workflow has. */
  readonly run: string;
}

/** `within` is the workflow to look in for a bare id. */
export async function findRun(
  store: Store,
  run: string,
  within?: string,
): Promise<RunSummary | undefined> {
  if (typeof run !== "string")
    throw refusal("usage", "`run` is needed: {workflow}/{id}, or an id.");
  const { workflow = within, id } = parseRunRef(run);
  const found = await store.runs({ workflow, id });
  if (found.length <= 1) return found[0];
  const choices = found.map(({ ref }) => ref);
  const error = `Several workflows have a run "${id}". Name one: ${choices.join(", ")}.`;
  throw new RefusalError({ code: "ambiguous", error, choices });
}

export async function requireRun(
  record: RecordHandle,
  run: string,
): Promise<{ store: Store; summary: RunSummary }> {
  const store = await record.open();
  const summary = store && (await findRun(store, run));
  if (!store || !summary) throw noRun(record, run);
  return { store, summary };
}

export function noRun(record: RecordHandle, run: string): RefusalError {
  return refusal(
    "no-run",
    `There is no run ${JSON.stringify(run)} in ${record.name}. List the runs with \`awf runs\`, or name the folder where it started with --cwd.`,
  );
}

export async function loadRun(store: Store, ref: string): Promise<RunRecord> {
  const run = new RunRecord(store, ref, Date.now);
  await run.catchUp();
  return run;
}
