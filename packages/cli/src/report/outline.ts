import type {
  AssumptionRow,
  FailedRow,
  NeedsYouRow,
  NextStep,
  ReadyRow,
  Report,
  ReportRow,
  UnderWayRow,
} from "@awf/client";
import { diffAndCostText, diffText, usageText } from "@awf/client/internal/figures";
import {
  costSummary,
  listedSections,
  NOTHING_NEEDS_YOU,
  OLDER_RUNS_LEFT_OUT,
  type RowLayouts,
} from "@awf/client/internal/report-sections";
import { assumptionMark } from "../terminal/assumption-lines.ts";
import { localTime } from "../terminal/local-time.ts";
import { onOneLine } from "../terminal/visible.ts";

/** What the report says, for the terminal and Markdown to lay out. */
export interface Outline {
  readonly title: Words;
  readonly sections: readonly Section[];
  /** Closes the report. */
  readonly note?: string;
}

export interface Section {
  readonly title: string;
  readonly rows: readonly Row[];
}

export interface Row {
  readonly mark: string;
  readonly words: Words;
  /** Untrusted text, of any number of lines. */
  readonly quote?: string;
  /** Lines that follow the quote. */
  readonly details?: readonly Words[];
  readonly next: readonly NextStep[];
}

/** A plain string is awf's own wording. Text from a workflow, an agent or a user is `untrusted`. */
export type Words = readonly (string | { readonly untrusted: string })[];

/** A longer reason is cut short. `awf logs` shows all of it. */
const REASON_LINES = 6;
const REASON_LENGTH = 600;

const LAYOUTS: RowLayouts<Row> = {
  needsYou: needsYouRow,
  failed: failedRow,
  ready: readyRow,
  settledAssumption: assumptionRow,
  underWay: underWayRow,
};

/** `run` is the name that the user gave, if the report covers one run. */
export function outlineOf(report: Report, run?: string): Outline {
  const { at, since = at, needsYou, more } = report;
  return {
    title:
      run === undefined
        ? [`Report from ${localTime(since)} to ${localTime(at)}`]
        : ["Report of ", untrusted(run), ` at ${localTime(at)}`],
    sections: [
      ...(needsYou.length === 0 ? [{ title: NOTHING_NEEDS_YOU, rows: [] }] : []),
      ...listedSections(report, LAYOUTS).map(({ title, rows }) => ({
        title: `${title} (${rows.length})`,
        rows,
      })),
      ...costSection(report),
    ],
    note: more && `${OLDER_RUNS_LEFT_OUT} --all includes them.`,
  };
}

function needsYouRow(row: NeedsYouRow): Row {
  const { next } = row;
  if (row.kind === "held")
    return { mark: "!", words: [...subject(row), ` is held (${row.code})`], quote: row.why, next };
  const { participant, id, until } = row;
  const time = `since ${localTime(row.at)}${until === undefined ? "" : `, until ${localTime(until)}`}`;
  const asks =
    row.kind === "question" ? [": ", untrusted(row.from), " asks "] : [" waits for a reply from "];
  const options = row.kind === "question" ? (row.options ?? []) : [];
  return {
    mark: "●",
    words: [...subject(row), ...asks, untrusted(participant), ` (${id}), ${time}`],
    quote: row.text && [row.text, ...options.map((option) => `- ${option}`)].join("\n"),
    details: row.kind === "question" ? assumingDetails(row) : undefined,
    next,
  };
}

function assumingDetails(row: Extract<NeedsYouRow, { kind: "question" }>): Words[] {
  const { assume, assumeAt = row.at, assumption } = row;
  if (assume === undefined) return [];
  if (!assumption) return [[`assumes from ${localTime(assumeAt)}: `, untrusted(assume)]];
  return [
    [`went on at ${localTime(assumption.at)}, assuming: `, untrusted(assume)],
    [`resting on it: ${diffAndCostText(assumption)}`],
  ];
}

function assumptionRow(row: AssumptionRow): Row {
  const { id, agent, question, assume, status, answer, reason, savedAt } = row.assumption;
  const details = [
    optional("assumed: ", assume),
    optional("answer: ", answer && shortened(answer)),
    optional("why: ", reason),
    [`rested on it: ${diffAndCostText(row.assumption)}`],
    optional("old work: ", savedAt),
  ];
  return {
    mark: assumptionMark(status),
    words: [...subject(row), ": ", untrusted(agent), `'s assumption (${id}), ${status}`],
    quote: shortened(question),
    details: details.filter((words) => words.length > 0),
    next: row.next,
  };
}

function failedRow(row: FailedRow): Row {
  const { item, status, stage, reason, next } = row;
  const what =
    item === undefined
      ? [` ${status}`, ...optional(" in stage ", stage)]
      : [": ", untrusted(item), " failed"];
  return { mark: "✗", words: [...subject(row), ...what], quote: shortened(reason), next };
}

function readyRow(row: ReadyRow): Row {
  const { item, branch, onto, diff, check, next } = row;
  if (item === undefined) return { mark: "✓", words: [...subject(row), " completed"], next };
  const words = [
    ...[...subject(row), ": ", untrusted(item)],
    ...optional(" on ", branch),
    ...optional(", landed on ", onto),
    ...(diff ? [`, ${diffText(diff)}`] : []),
    ...optional(", passed ", check),
  ];
  return { mark: "✓", words, next };
}

function underWayRow(row: UnderWayRow): Row {
  const { status, reason, wakeAt, next } = row;
  const due = wakeAt === undefined ? "" : `, due ${localTime(wakeAt)}`;
  const words = [...subject(row), ` ${status}${due}`, ...optional(": ", reason)];
  return { mark: status === "running" ? "▶" : "·", words, next };
}

function costSection(report: Report): Section[] {
  const cost = costSummary(report);
  if (!cost) return [];
  const rows = cost.rows.map((row) => ({
    mark: "·",
    words: [...subject(row), `: ${usageText(row.usage)}`],
    next: row.next,
  }));
  return [{ title: `Cost: ${cost.total}`, rows }];
}

function subject({ ref, rehearsal }: ReportRow): Words {
  return rehearsal ? [untrusted(ref), " (rehearsal)"] : [untrusted(ref)];
}

function optional(lead: string, text: string | undefined): Words {
  return text === undefined ? [] : [lead, untrusted(text)];
}

/** Marks text as untrusted, and puts it on one line so that no part of it can pass for a row. */
function untrusted(text: string): { readonly untrusted: string } {
  return { untrusted: onOneLine(text) };
}

function shortened(text: string): string {
  const whole = text.trimEnd();
  const lines = whole.split("\n", REASON_LINES).join("\n");
  const kept = [...lines].slice(0, REASON_LENGTH).join("");
  return kept === whole ? whole : `${kept} …`;
}
