import type { AssumptionDescription, RunDescription } from "@awf/client";
import { groupByChild } from "@awf/client/internal/child-groups";
import { diffAndCostText, usageText } from "@awf/client/internal/figures";
import { assumptionDiffStep, logsStep, type NextStep } from "@awf/client/internal/next-steps";
import { type CallSpan, formatDuration, type RunState, type StageSpan } from "@awf/core";
import { hasUsage, qualify } from "@awf/core/internal";
import { assumptionMark } from "./assumption-lines.ts";
import { columns } from "./columns.ts";
import { endingLines } from "./ending-lines.ts";
import { heldLines } from "./held-lines.ts";
import { inboxLines } from "./inbox-lines.ts";
import { itemCounts, retryLines } from "./item-lines.ts";
import { localTime } from "./local-time.ts";
import { unreadLine } from "./message-lines.ts";
import { REHEARSAL_NOTICE } from "./progress-lines.ts";
import { headline, quoted } from "./quoting.ts";
import { stepLine } from "./step-line.ts";
import { onOneLine } from "./visible.ts";

/** Only awf 0.0.0 gave up on a run. Later versions hold the run instead. */
const GIVEN_UP = "! Given up: three wakes in a row failed. Its log says why.";

/** What `awf runs <run>` prints. */
export function descriptionLines(
  run: RunDescription,
  state: RunState,
  tasks: readonly string[],
  goOn: readonly NextStep[],
  place: readonly string[],
): string[] {
  const ending = run.attempts.at(-1)?.ending;
  const took = ({ startedAt, endedAt }: { startedAt: number; endedAt?: number }) =>
    formatDuration((endedAt ?? Date.now()) - startedAt);

  const attempts = run.attempts.map((span) => [
    String(span.attempt),
    span.ending?.outcome ?? "running",
    localTime(span.startedAt),
    took(span),
  ]);
  const statusCells = ({ result, attempt, startedAt, endedAt }: StageSpan | CallSpan) => {
    const attemptEnd = run.attempts[attempt - 1]?.endedAt;
    const open = attemptEnd === undefined ? "running" : "unfinished";
    return [
      result ? (result.ok ? "succeeded" : "failed") : open,
      took({ startedAt, endedAt: endedAt ?? attemptEnd }),
      (result?.ok ? result.summary : result?.reason) ?? "",
    ];
  };
  const stages = byChild(run.stages, ({ stage }) => stage).map((span) => [
    span.stage,
    ...statusCells(span),
  ]);
  const latestCalls = new Map(run.calls.map((span) => [span.child, span]));
  const calls = byChild([...latestCalls.values()], ({ child, workflow }) =>
    qualify(child, workflow),
  ).map((span) => [span.child, span.workflow, ...statusCells(span)]);
  const agents = byChild(run.agents, ({ key }) => key).map(
    ({ key, runtime, state, limit, usage }) => [
      key,
      [runtime.harness, runtime.model].filter(Boolean).join(" "),
      limit ? `waits for a usage limit until ${localTime(limit.until)}` : state,
      usageText(usage),
    ],
  );
  return [
    ...(ending ? endingLines(run.ref, ending) : [`▶ ${run.ref} ${run.outcome}`]),
    ...(run.wakeAt === undefined
      ? []
      : [`  ${run.held ? "next try" : "due"}: ${localTime(run.wakeAt)}`]),
    ...(run.held ? heldLines(run.ref, run.held) : []),
    ...(run.givenUp && !run.held ? [GIVEN_UP, stepLine(logsStep(run.ref, place))] : []),
    ...goOn.map(stepLine),
    ...(run.rehearsal ? [REHEARSAL_NOTICE] : []),
    ...(tasks.length > 0 ? ["", ...tasks] : []),
    ...section("Attempts", columns(attempts, "  ")),
    ...section("Calls", columns(calls, "  ").flatMap(headline)),
    ...section("Stages", columns(stages, "  ").flatMap(headline)),
    ...section(`Items (${itemCounts(run.items)})`, [
      ...itemLines(run),
      ...retryLines(state, run.items, place),
    ]),
    ...section("Agents", columns(agents, "  ")),
    ...section("Usage", agents.length > 1 ? [`  ${usageText(run.usage)}`] : []),
    ...section(
      "Assumptions",
      run.assumptions.flatMap((assumption) => assumptionLines(run.ref, assumption, place)),
    ),
    ...section(
      "Open questions",
      run.questions.flatMap((item) => inboxLines(item, { open: true, place })),
    ),
    ...section(
      "Open requests",
      run.requests.flatMap((item) => inboxLines(item, { open: true, place })),
    ),
    ...section(
      "Unread messages",
      run.unreadMessages.flatMap((message) => [`${unreadLine(message)}:`, ...quoted(message.text)]),
    ),
    ...section(
      "Skipped events",
      run.skippedEvents.flatMap(({ name, id, why }) => headline(`! ${name} (${id}): ${why}`)),
    ),
    ...section("Value", run.value === undefined ? [] : [JSON.stringify(run.value, null, 2)]),
  ];
}

/** Each child's rows together. They keep their qualified names, which other commands take. */
function byChild<Row>(rows: readonly Row[], nameOf: (row: Row) => string): Row[] {
  return groupByChild(rows, nameOf).flatMap(({ members }) => members);
}

function itemLines({ items }: RunDescription): string[] {
  const rows = items.map(({ key, status, usage, error = "" }) => [
    onOneLine(key),
    status,
    hasUsage(usage) ? usageText(usage) : "",
    error,
  ]);
  return columns(rows, "  ").flatMap(headline);
}

/** An open one's commands are with its question. */
function assumptionLines(
  ref: string,
  assumption: AssumptionDescription,
  place: readonly string[],
): string[] {
  const { id, agent, item, question, assume, status, answer, reason, savedAt, diff } = assumption;
  const where = item === undefined ? "" : `, in ${item}`;
  const detail = (name: string, text?: string) =>
    text === undefined ? [] : headline(`  ${name}: ${text}`);
  return [
    ...headline(`${assumptionMark(status)} ${agent}'s assumption (${id})${where}, ${status}`),
    ...detail("asked", question),
    ...detail("assumed", assume),
    ...detail("answer", answer),
    ...detail("why", reason),
    ...detail(status === "open" ? "resting on it" : "rested on it", diffAndCostText(assumption)),
    ...detail("old work", savedAt),
    ...(diff ? [stepLine(assumptionDiffStep(ref, id, place))] : []),
  ];
}

function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? ["", `${title}:`, ...lines] : [];
}
