import type {
  AssumptionRow,
  CostRow,
  FailedRow,
  NeedsYouRow,
  NextStep,
  ReadyRow,
  Report,
  ReportRow,
  UnderWayRow,
} from "@awf/client";
import { diffAndCostText, diffText, usageText } from "@awf/client/internal/figures";
import { costSummary, listedSections, type RowLayouts } from "@awf/client/internal/report-sections";
import { timeText } from "../format.ts";
import type { Place } from "../state/address.ts";

export interface Section {
  readonly title: string;
  /** Shown beside the title. */
  readonly summary: string;
  readonly rows: readonly Row[];
}

export interface Row {
  /** Unique in its section. */
  readonly key: string;
  readonly tone: "asks" | "failed" | "completed" | "running" | "quiet";
  readonly ref: string;
  readonly item?: string;
  readonly rehearsal?: true;
  readonly leadsTo: Place;
  readonly facts: readonly Fact[];
  /** What an agent or a workflow asks, in Markdown. */
  readonly message?: string;
  readonly options?: readonly string[];
  /** What the agent assumes, in plain text. */
  readonly assume?: string;
  /** The answer that overruled the assumption, in plain text. */
  readonly answer?: string;
  /** Why the run or the item failed, is held or waits, in plain text. */
  readonly reason?: string;
  readonly next: readonly NextStep[];
}

/** `code` follows the words, and is a branch or a command. */
export interface Fact {
  readonly words: string;
  readonly code?: string;
}

const LAYOUTS: RowLayouts<Row> = {
  needsYou: needsYouRow,
  failed: failedRow,
  ready: readyRow,
  settledAssumption: assumptionRow,
  underWay: underWayRow,
};

/** In the order of `awf report`. A section with nothing to say is left out. */
export function sectionsOf(report: Report): Section[] {
  const listed = listedSections(report, LAYOUTS);
  return [
    ...listed.map(({ title, rows }) => ({ title, summary: `${rows.length}`, rows })),
    ...costSection(report),
  ];
}

function needsYouRow(row: NeedsYouRow): Row {
  if (row.kind === "held")
    return { ...about(row), tone: "failed", facts: facts(`held (${row.code})`), reason: row.why };
  const { ref, id, participant, at, until, text } = row;
  const asks = row.kind === "question" ? `${row.from} asks` : "waits for a reply from";
  const card = `${ref} ${id}`;
  return {
    ...about(row),
    key: card,
    tone: "asks",
    leadsTo: { view: "inbox", card },
    facts: facts(
      `${asks} ${participant}`,
      `since ${timeText(at)}`,
      until !== undefined && `until ${timeText(until)}`,
      row.kind === "question" && progressOf(row),
    ),
    assume: row.kind === "question" ? row.assume : undefined,
    message: text,
    options: row.kind === "question" ? row.options : undefined,
  };
}

function progressOf(row: Extract<NeedsYouRow, { kind: "question" }>): string | undefined {
  if (row.assumption) return `went on with its assumption: ${diffAndCostText(row.assumption)}`;
  return row.assumeAt === undefined ? undefined : `assumes from ${timeText(row.assumeAt)}`;
}

function assumptionRow(row: AssumptionRow): Row {
  const { id, agent, item, question, assume, status, answer, by, reason, savedAt } = row.assumption;
  return {
    ...about(row, item),
    key: `${row.ref} ${id}`,
    tone: status === "confirmed" || status === "stands" ? "completed" : "quiet",
    facts: facts(
      `${agent}'s assumption`,
      by === undefined ? status : `overruled by ${by}`,
      reason,
      diffAndCostText(row.assumption),
      savedAt !== undefined && { words: "old work at", code: savedAt },
    ),
    message: question,
    assume,
    answer,
  };
}

function failedRow(row: FailedRow): Row {
  const { item, status, stage, reason } = row;
  const how = item === undefined ? status.replace("-", " ") : "failed";
  return {
    ...about(row, item),
    tone: "failed",
    facts: facts(stage === undefined ? how : `${how} in stage ${stage}`),
    reason,
  };
}

function readyRow(row: ReadyRow): Row {
  const { item, branch, onto, diff, check } = row;
  const named = (words: string, code?: string) => code !== undefined && { words, code };
  return {
    ...about(row, item),
    tone: "completed",
    facts: facts(
      item === undefined && "completed",
      named("on", branch),
      named("landed on", onto),
      diff && diffText(diff),
      named("passed", check),
    ),
  };
}

function underWayRow(row: UnderWayRow): Row {
  const { status, reason, wakeAt } = row;
  return {
    ...about(row),
    tone: status === "running" ? "running" : "quiet",
    facts: facts(status, wakeAt !== undefined && `due ${timeText(wakeAt)}`, reason),
  };
}

function costSection(report: Report): Section[] {
  const cost = costSummary(report);
  return cost ? [{ title: "Cost", summary: cost.total, rows: cost.rows.map(costRow) }] : [];
}

function costRow(row: CostRow): Row {
  return { ...about(row), tone: "quiet", facts: facts(usageText(row.usage)) };
}

function about({ ref, rehearsal, next }: ReportRow, item?: string): Omit<Row, "tone" | "facts"> {
  const leadsTo: Place = { view: "run", ref, item };
  return { key: JSON.stringify([ref, item]), ref, item, rehearsal, next, leadsTo };
}

function facts(...given: (Fact | string | false | undefined)[]): Fact[] {
  return given.flatMap((fact) => (typeof fact === "string" ? { words: fact } : fact || []));
}
