import type {
  AssumptionDescription,
  AssumptionRow,
  FailedRow,
  NeedsYouRow,
  ReadyRow,
  Report,
  ReportRow,
} from "@awf/client";
import { shortened } from "./text.ts";

/** A row is a summary: its command leads to the rest. */
const LONGEST_DETAIL = 300;

/** The whole report, as plain text. */
export function reportText(report: Report): string {
  const sections = [
    ...section("Needs you", report.needsYou, needed),
    ...section("Failed", report.failed, failure),
    ...section("Ready", report.ready, readiness),
    ...section("Settled assumptions", report.settledAssumptions ?? [], settlement),
    ...section("Under way", report.underWay, ({ status, reason }) => reason ?? status),
    ...cost(report),
    ...(report.more ? ["Some runs are left out. `awf report --all` has them."] : []),
  ];
  return sections.join("\n\n") || "Nothing waits for you, and no run was active.";
}

/** From one run's report: what failed, and the branches that are ready. Nothing if there is neither. */
export function outcomeText(report: Report): string | undefined {
  const branches = report.ready.filter(({ branch }) => branch !== undefined);
  const sections = [
    ...section("Failed", report.failed, failure),
    ...section("Ready", branches, readiness),
  ];
  return sections.length > 0 ? [...sections, ...cost(report)].join("\n\n") : undefined;
}

function section<Row extends ReportRow & { readonly item?: string }>(
  title: string,
  rows: readonly Row[],
  detailOf: (row: Row) => string,
): string[] {
  const lines = rows.flatMap((row) => {
    const name = [row.ref, row.item, row.rehearsal && "(rehearsal)"].filter(Boolean).join(" ");
    const detail = shortened(detailOf(row).replace(/\s+/g, " "), LONGEST_DETAIL);
    return [`• ${name}: ${detail}`, ...row.next.map(({ command }) => `    ${command}`)];
  });
  return rows.length > 0 ? [[title, ...lines].join("\n")] : [];
}

function needed(row: NeedsYouRow): string {
  if (row.kind === "held") return `held: ${row.why}`;
  const asker = row.kind === "question" ? row.from : "the workflow";
  const aside = row.kind === "question" ? assuming(row) : "";
  return `${asker} asks ${row.participant}${aside}${row.text === undefined ? "" : `: ${row.text}`}`;
}

function assuming({ assume, assumption }: Extract<NeedsYouRow, { kind: "question" }>): string {
  if (assume === undefined) return "";
  const quoted = `“${shortened(assume, LONGEST_DETAIL / 3)}”`;
  return assumption
    ? ` (it went on with ${quoted}: ${restingText(assumption)})`
    : ` (it will assume ${quoted})`;
}

function settlement({ assumption }: AssumptionRow): string {
  const { agent, status, assume } = assumption;
  return `${status} (${restingText(assumption)}): ${agent} assumed ${assume}`;
}

/** The diff and the cost that rest on an assumption. */
export function restingText({ diff, usage }: AssumptionDescription): string {
  const cost = dollarsOf(usage) ?? "cost not reported";
  if (!diff) return cost;
  const files = `${diff.files} ${diff.files === 1 ? "file" : "files"}`;
  return `${files} +${diff.insertions} −${diff.deletions}, ${cost}`;
}

function failure({ reason }: FailedRow): string {
  return reason;
}

function readiness({ branch, onto, diff, check }: ReadyRow): string {
  const facts = [
    onto === undefined ? branch && `on ${branch}` : `landed on ${onto}`,
    diff && `+${diff.insertions} −${diff.deletions}`,
    check && `passed ${check}`,
  ];
  return facts.filter(Boolean).join(", ") || "completed";
}

function cost({ costs, usage }: Report): string[] {
  return costs.length === 0 ? [] : [`Cost: ${dollarsOf(usage) ?? "not reported"}`];
}

function dollarsOf({
  costUsd,
  knownCostUsd,
  unreportedTurns,
}: Report["usage"]): string | undefined {
  const dollars = costUsd ?? knownCostUsd;
  if (dollars === undefined) return undefined;
  const isPart = costUsd === undefined || unreportedTurns;
  return `${isPart ? "≥ " : ""}$${dollars.toFixed(dollars < 0.1 ? 4 : 2)}`;
}
