import { parseRunRef, type RunSummary, type Store } from "@awf/core";
import { RefusalError, refusal } from "../refusal-error.ts";
import { type RecordHandle, type RecordOptions, withRecord } from "./record.ts";

/** The options of a call about one run. */
export interface RunOptions extends RecordOptions {
  /** The run's name, `{workflow}/{id}`, or the id alone if it is unique. */
  readonly run: string;
}

/** `within` is the workflow to look in for a bare id. */
export async function findRun(
  store: Store,
  run: string,
  within?: string,
): Promise<RunSummary | undefined> {
  const { workflow = within, id } = parseRun(run);
  const found = await store.runs({ workflow, id });
  if (found.length <= 1) return found[0];
  const choices = found.map(({ ref }) => ref);
  const error = `Several workflows have a run "${id}". Name one: ${choices.join(", ")}.`;
  throw new RefusalError({ code: "ambiguous", error, choices });
}

/**
 * Looks in the handle's own record, and then in other projects. Points the handle at the one found.
 */
export async function seekRun(
  record: RecordHandle,
  run: string,
  within?: string,
): Promise<RunSummary | undefined> {
  const store = await record.open();
  const own = store && (await findRun(store, run, within));
  if (own) return own;

  const { workflow = within, id } = parseRun(run);
  const found: { runRoot: string; summary: RunSummary }[] = [];
  // Several checkouts of one project may share a store.
  const shared = new Set<string>();
  const read = async (other: RecordHandle) => {
    const store = await other.open();
    if (!store || shared.has(store.id)) return [];
    if (store.leases) shared.add(store.id);
    return store.runs({ workflow, id });
  };
  for (const runRoot of record.others) {
    // Another project's damaged record is no reason to fail here.
    const summaries = await withRecord({ runRoot }, read).catch(() => undefined);
    for (const summary of summaries ?? []) found.push({ runRoot, summary });
  }
  if (found.length > 1) {
    const choices = found.map(({ runRoot, summary }) => `${summary.ref} in ${runRoot}`);
    const error = `Several runs match "${run}": ${choices.join(", ")}. Name one in full, with its --run-root.`;
    throw new RefusalError({ code: "ambiguous", error, choices });
  }
  if (found[0]) await record.moveTo(found[0].runRoot);
  return found[0]?.summary;
}

function parseRun(run: string): ReturnType<typeof parseRunRef> {
  if (typeof run === "string") return parseRunRef(run);
  throw refusal("usage", "`run` is needed: {workflow}/{id}, or an id.");
}

export async function requireRun(
  record: RecordHandle,
  run: string,
): Promise<{ store: Store; summary: RunSummary }> {
  const summary = await seekRun(record, run);
  const store = await record.open();
  if (!store || !summary) throw noRun(record, run);
  return { store, summary };
}

export function noRun(record: RecordHandle, run: string): RefusalError {
  const unsearched = record.configProblem
    ? ` The configuration is broken, so any store that it names was not searched: ${record.configProblem}`
    : "";
  return refusal(
    "no-run",
    `There is no run ${JSON.stringify(run)} in ${record.location}. List the runs with \`awf runs\`, or name the folder where it started with --cwd.${unsearched}`,
  );
}
