import { describeRun, runs as listRuns, type RunDescription, type RunListing } from "@awf/client";
import { formatDuration } from "@awf/core";
import { columns } from "../terminal/columns.ts";
import { inboxLines } from "../terminal/inbox-lines.ts";
import { localTime } from "../terminal/local-time.ts";
import { headline } from "../terminal/message-lines.ts";
import { stderr, stdout } from "../terminal/output.ts";
import { endingLines, REHEARSAL_NOTICE, usageText } from "../terminal/progress-lines.ts";
import { type PlaceOptions, placeFlags } from "./place.ts";

const NEWEST = 100;
const GIVEN_UP =
  "! Given up: three wakes in a row failed. `awf logs` says why, and `awf run --continue` goes on.";

interface RunsOptions extends PlaceOptions {
  readonly run?: string;
  readonly all?: boolean;
  readonly json?: boolean;
}

export async function runs({ run, all, json, ...place }: RunsOptions): Promise<number> {
  if (run !== undefined) {
    const description = await describeRun({ run, ...place });
    if (json) stdout.json([{ v: 1, ...description }]);
    else stdout.lines(descriptionLines(description, placeFlags(place)));
    return 0;
  }
  const found = await listRuns({ ...place, limit: all ? undefined : NEWEST + 1 });
  const listed = all ? found : found.slice(-NEWEST);
  const more = found.length > listed.length || undefined;
  if (more && !json) stderr.lines([`These are the newest ${NEWEST}. --all lists the rest too.`]);
  if (json) stdout.json([{ v: 1, runs: listed, more }]);
  else if (listed.length > 0) stdout.lines(listLines(listed));
  else stderr.lines(["No runs here yet. Start one with `awf run <file>`."]);
  return 0;
}

function listLines(listed: readonly RunListing[]): string[] {
  return columns([
    ["RUN", "STATUS", "STARTED", "OPEN QUESTIONS"],
    ...listed.map(({ ref, status, rehearsal, givenUp, createdAt, openQuestions }) => [
      ref,
      `${status}${givenUp ? " (given up)" : ""}${rehearsal ? " (rehearsal)" : ""}`,
      localTime(createdAt),
      openQuestions > 0 ? String(openQuestions) : "",
    ]),
  ]);
}

function descriptionLines(run: RunDescription, place: readonly string[]): string[] {
  const ending = run.attempts.at(-1)?.ending;
  const unfinished = ending ? "unfinished" : "running";
  const took = ({ startedAt, endedAt }: { startedAt: number; endedAt?: number }) =>
    endedAt === undefined && ending ? "" : formatDuration((endedAt ?? Date.now()) - startedAt);

  const attempts = run.attempts.map((span) => [
    String(span.attempt),
    span.ending?.outcome ?? "running",
    localTime(span.startedAt),
    took(span),
  ]);
  const stages = run.stages.map(({ stage, result, ...span }) => [
    stage,
    result ? (result.ok ? "succeeded" : "failed") : unfinished,
    took(span),
    (result?.ok ? result.summary : result?.reason) ?? "",
  ]);
  const agents = run.agents.map(({ key, runtime, state, usage }) => [
    key,
    [runtime.harness, runtime.model].filter(Boolean).join(" "),
    state,
    usageText(usage),
  ]);
  return [
    ...(ending ? endingLines(run.ref, ending) : [`▶ ${run.ref} ${run.outcome}`]),
    ...(run.wakeAt === undefined ? [] : [`  due: ${localTime(run.wakeAt)}`]),
    ...(run.givenUp ? [GIVEN_UP] : []),
    ...(run.rehearsal ? [REHEARSAL_NOTICE] : []),
    ...section("Attempts", columns(attempts, "  ")),
    ...section("Stages", columns(stages, "  ").flatMap(headline)),
    ...section("Agents", columns(agents, "  ")),
    ...section("Usage", agents.length > 1 ? [`  ${usageText(run.usage)}`] : []),
    ...section(
      "Open questions",
      run.questions.flatMap((item) => inboxLines(item, { open: true, place })),
    ),
    ...section("Value", run.value === undefined ? [] : [JSON.stringify(run.value, null, 2)]),
  ];
}

function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? ["", `${title}:`, ...lines] : [];
}
