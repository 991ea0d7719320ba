// The report's sections, with their order and titles, for the terminal, Markdown and the web page.
// The page bundles this file, so it may import nothing of Node's.
import { totalTokens, type Usage } from "@awf/core";
import { knownCost } from "@awf/core/internal";
import { counted, usageText } from "../figures.ts";
import type {
  AssumptionRow,
  CostRow,
  FailedRow,
  NeedsYouRow,
  ReadyRow,
  Report,
  UnderWayRow,
} from "./report.ts";

const LISTED_COSTS = 10;

export const NOTHING_NEEDS_YOU = "Nothing needs you";
export const OLDER_RUNS_LEFT_OUT = "Older runs are left out, from the cost too.";

/** How one medium lays out each kind of row. */
export interface RowLayouts<Row> {
  needsYou(row: NeedsYouRow): Row;
  failed(row: FailedRow): Row;
  ready(row: ReadyRow): Row;
  settledAssumption(row: AssumptionRow): Row;
  underWay(row: UnderWayRow): Row;
}

/** The sections that come before the cost, in order. An empty section is left out. */
export function listedSections<Row>(
  report: Report,
  layouts: RowLayouts<Row>,
): { readonly title: string; readonly rows: readonly Row[] }[] {
  const { needsYou, failed, ready, settledAssumptions = [], underWay } = report;
  return [
    { title: "Needs you", rows: needsYou.map(layouts.needsYou) },
    { title: "Failed", rows: failed.map(layouts.failed) },
    { title: "Ready", rows: ready.map(layouts.ready) },
    { title: "Settled assumptions", rows: settledAssumptions.map(layouts.settledAssumption) },
    { title: "Running or waiting", rows: underWay.map(layouts.underWay) },
  ].filter(({ rows }) => rows.length > 0);
}

/** The total cost and the costliest runs. A single run's cost is the total, so it gets no row. */
export function costSummary({
  costs,
  usage,
}: Report): { readonly total: string; readonly rows: readonly CostRow[] } | undefined {
  if (costs.length === 0) return undefined;
  const cut = costs.length > LISTED_COSTS ? `; the dearest ${LISTED_COSTS} follow` : "";
  return {
    total: `${usageText(usage)}, in ${counted(costs.length, "run")}${cut}`,
    rows: costs.length > 1 ? costliestFirst(costs).slice(0, LISTED_COSTS) : [],
  };
}

/** By known cost, and then by tokens. */
function costliestFirst<Row extends { readonly usage: Usage }>(rows: readonly Row[]): Row[] {
  return [...rows].sort(
    ({ usage: a }, { usage: b }) => knownCost(b) - knownCost(a) || totalTokens(b) - totalTokens(a),
  );
}
