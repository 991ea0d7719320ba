import {
  addUsage,
  NO_USAGE,
  parseDuration,
  parseRunRef,
  type RunSummary,
  type Store,
} from "@awf/core";
import { byActivity, hasUsage, ignoreCodes } from "@awf/core/internal";
import {
  type AssumptionDescription,
  describeAssumptions,
} from "../assumptions/describe-assumptions.ts";
import type { KnownSizes } from "../diffs/item-sizes.ts";
import { anyShell, type Shell } from "../next-steps/of-run.ts";
import { showStep } from "../next-steps/steps.ts";
import type { RecordHandle } from "../record/record.ts";
import { repairRun, repairRuns } from "../record/repair.ts";
import { requireRun } from "../record/run-lookup.ts";
import { refusal } from "../refusal-error.ts";
import { type FoldedRun, foldFrom } from "../runs/fold-run.ts";
import { completeSummary, latestRuns } from "../runs/latest-runs.ts";
import { failedRows } from "./failed.ts";
import { needsYouRows, withAssumptions } from "./needs-you.ts";
import { readyWorktrees } from "./ready.ts";
import type { AssumptionRow, FailedRow, ReadyRow, Report, ReportOptions } from "./report.ts";
import { rowOf } from "./row.ts";
import { underWayRows } from "./under-way.ts";

/** The most runs that each query returns, so that a busy record costs no more than a quiet one. */
const MOST_RUNS = 100;

interface Covered {
  readonly store: Store;
  /** Present in the report of one run. */
  readonly ref?: string;
  /** Latest activity first. */
  readonly runs: readonly RunSummary[];
  readonly needingYou: readonly RunSummary[];
  readonly more?: true;
}

interface Reader {
  /** Called once the record has been found, which may be in another project. */
  readonly shellFor?: (record: RecordHandle) => Shell;
  readonly sizes?: KnownSizes;
}

export async function readReport(
  record: RecordHandle,
  options: ReportOptions,
  { shellFor = anyShell, sizes = new Map() }: Reader,
): Promise<Report> {
  const { run, all = false } = options;
  if (run !== undefined && options.since !== undefined)
    throw refusal(
      "usage",
      "The report of one run covers all of it. Leave out the run, or `since`.",
    );
  const at = Date.now();
  const since = at - parseDuration(options.since ?? "24h", "since");
  const covered = await (run === undefined ? recentRuns(record, since, all) : oneRun(record, run));
  const head = { at, ...(run === undefined && { since }) };
  if (!covered)
    return {
      ...head,
      needsYou: [],
      failed: [],
      ready: [],
      underWay: [],
      costs: [],
      usage: NO_USAGE,
    };

  const { store, ref, runs, needingYou, more } = covered;
  const shell = shellFor(record);
  const isActive = ({ updatedAt }: RunSummary) => ref !== undefined || updatedAt >= since;
  const outcomes: Omit<Outcomes, "assumptions">[] = [];
  const assumptions = new Map<string, readonly AssumptionDescription[]>();
  for (const summary of runs) {
    if (isActive(summary)) {
      const found = await outcomesOf(record, store, summary, shell, sizes);
      outcomes.push(found);
      assumptions.set(summary.ref, found.assumptions);
    } else if (summary.failed) {
      // A run that has waited since before the period is still listed, so show its failures too.
      outcomes.push({ failed: await failuresOf(record, store, summary, shell), ready: [] });
    }
  }
  const settled = runs.flatMap((summary) =>
    settledRows(summary, assumptions.get(summary.ref) ?? [], ref === undefined ? since : 0, shell),
  );
  let readsLeft = all ? Infinity : MOST_RUNS;
  const waiting = await needsYouRows(store, { ref, runs: needingYou }, shell.place);
  const needsYou = await withAssumptions(waiting, async (asker) => {
    if (!assumptions.has(asker) && readsLeft-- > 0) {
      const folded = await foldIfReadable(store, asker);
      assumptions.set(
        asker,
        folded ? await describeAssumptions(record, folded, shell.place, sizes) : [],
      );
    }
    return assumptions.get(asker) ?? [];
  });
  const costs = runs.filter(isActive).flatMap((summary) => {
    const { usage = NO_USAGE } = summary;
    return hasUsage(usage)
      ? { ...rowOf(summary, [showStep(summary.ref, shell.place)]), usage }
      : [];
  });
  return {
    ...head,
    needsYou,
    failed: outcomes.flatMap(({ failed }) => failed),
    ready: outcomes.flatMap(({ ready }) => ready),
    underWay: underWayRows(runs, shell.place),
    ...(settled.length > 0 && { settledAssumptions: settled }),
    costs,
    usage: costs.map(({ usage }) => usage).reduce(addUsage, NO_USAGE),
    ...(more && { more }),
  };
}

async function oneRun(record: RecordHandle, run: string): Promise<Covered> {
  const { store, summary: found } = await requireRun(record, run);
  await repairRun(store, found);
  const [repaired = found] = await store.runs(parseRunRef(found.ref));
  const runs = [await completeSummary(store, repaired)];
  return { store, ref: found.ref, runs, needingYou: runs };
}

async function recentRuns(
  record: RecordHandle,
  since: number,
  all: boolean,
): Promise<Covered | undefined> {
  const store = await record.open();
  if (!store) return undefined;
  await repairRuns(store);
  // One more than is kept, to tell whether there are more.
  const limit = all ? undefined : MOST_RUNS + 1;
  const needingYou = await latestRuns(store, { only: "needs-you" });
  const lists = [
    await latestRuns(store, { since, limit }),
    await latestRuns(store, { since, limit, only: "failed" }),
    (await store.runs({ status: "running", limit })).reverse(),
    (await store.runs({ status: "parked", limit })).reverse(),
    (await store.runs({ status: "interrupted", dueBy: Number.MAX_SAFE_INTEGER, limit })).reverse(),
  ];
  const byRef = new Map<string, RunSummary>();
  for (const summary of lists.flatMap((list) => (all ? list : list.slice(0, MOST_RUNS)))) {
    if (!byRef.has(summary.ref)) byRef.set(summary.ref, await completeSummary(store, summary));
  }
  const more = !all && lists.some((list) => list.length > MOST_RUNS);
  return { store, runs: [...byRef.values()].sort(byActivity), needingYou, ...(more && { more }) };
}

interface Outcomes {
  readonly failed: readonly FailedRow[];
  readonly ready: readonly ReadyRow[];
  readonly assumptions: readonly AssumptionDescription[];
}

/** Only a run that has failed or has worktrees needs its entries read. */
async function outcomesOf(
  record: RecordHandle,
  store: Store,
  summary: RunSummary,
  shell: Shell,
  sizes: KnownSizes,
): Promise<Outcomes> {
  const { ref, status, failed, hasWorktrees, reason = status } = summary;
  const row = rowOf(summary, [showStep(ref, shell.place)]);
  const run = failed || hasWorktrees ? await foldIfReadable(store, ref) : undefined;
  const failures = run ? failedRows(record, summary, run, shell) : [];
  const worktrees = run ? await readyWorktrees(record, summary, run, shell.place, sizes) : [];
  const isReadyItself = status === "completed" && !failed && worktrees.length === 0;
  return {
    failed: failed && failures.length === 0 ? [{ ...row, status, reason }] : failures,
    ready: isReadyItself ? [row] : worktrees,
    assumptions: run ? await describeAssumptions(record, run, shell.place, sizes) : [],
  };
}

function settledRows(
  summary: RunSummary,
  assumptions: readonly AssumptionDescription[],
  since: number,
  { place }: Shell,
): AssumptionRow[] {
  return assumptions.flatMap((assumption) => {
    const { endedAt, next } = assumption;
    if (endedAt === undefined || endedAt < since) return [];
    return {
      ...rowOf(summary, next.length > 0 ? next : [showStep(summary.ref, place)]),
      assumption,
    };
  });
}

async function failuresOf(
  record: RecordHandle,
  store: Store,
  summary: RunSummary,
  shell: Shell,
): Promise<FailedRow[]> {
  const run = await foldIfReadable(store, summary.ref);
  return run ? failedRows(record, summary, run, shell) : [];
}

/** A run that a newer awf wrote must not keep the other runs out of the report. */
function foldIfReadable(store: Store, ref: string): Promise<FoldedRun | undefined> {
  return foldFrom(store, ref).catch(ignoreCodes("unsupported-version"));
}
