import { type InboxItem, inboxItemOf, type RunSummary, type Store } from "@awf/core";
import type { AssumptionDescription } from "../assumptions/describe-assumptions.ts";
import { answerStep, confirmStep, holdSteps, type RecordFlags } from "../next-steps/steps.ts";
import type { NeedsYouRow } from "./report.ts";
import { rowOf } from "./row.ts";

interface Waiting {
  /** Present in the report of one run. */
  readonly ref?: string;
  readonly runs: readonly RunSummary[];
}

/** The open questions and requests of `runs`, and their holds. Oldest first. */
export async function needsYouRows(
  store: Store,
  { ref, runs }: Waiting,
  place: RecordFlags,
): Promise<NeedsYouRow[]> {
  const byRef = new Map(runs.map((summary) => [summary.ref, summary]));
  const open = (await store.openQuestions({ ref })).flatMap(({ ref, entry }) => {
    const [summary, item] = [byRef.get(ref), inboxItemOf(ref, entry)];
    return (summary && item && openRow(summary, item, place)) ?? [];
  });
  const holds = runs.flatMap((summary): NeedsYouRow[] => {
    const { held } = summary;
    if (!held) return [];
    return [{ kind: "held", ...rowOf(summary, holdSteps(held)), code: held.code, why: held.why }];
  });
  return [...open, ...holds].sort((a, b) => a.at - b.at);
}

function openRow(
  summary: RunSummary,
  item: InboxItem,
  place: RecordFlags,
): NeedsYouRow | undefined {
  if (item.kind !== "message" && item.kind !== "request") return undefined;
  const { ref, id, participant, until } = item;
  const from = item.kind === "message" ? item.from : participant;
  const row = {
    ...rowOf(summary, [answerStep(ref, { id, from }, place)]),
    ...{ at: Date.parse(item.at), id, participant },
    ...(until !== undefined && { until: Date.parse(until) }),
  };
  if (item.kind === "request") return { kind: "request", ...row, text: item.text };
  const { text, options, assume, assumeAt = item.at } = item;
  const question = { kind: "question", ...row, from, text, options } as const;
  if (assume === undefined) return question;
  const next = [confirmStep(ref, item, place), ...row.next];
  return { ...question, assume, assumeAt: Date.parse(assumeAt), next };
}

/**
 * Adds the work that rests on each question's assumption. Reads only the runs with such a question.
 */
export async function withAssumptions(
  rows: readonly NeedsYouRow[],
  assumptionsOf: (ref: string) => Promise<readonly AssumptionDescription[]>,
): Promise<NeedsYouRow[]> {
  const completed: NeedsYouRow[] = [];
  for (const row of rows) {
    const assumption =
      row.kind === "question" && row.assume !== undefined
        ? (await assumptionsOf(row.ref)).find(({ id }) => id === row.id)
        : undefined;
    completed.push(
      assumption?.status === "open" && row.kind === "question"
        ? { ...row, assumption, next: assumption.next }
        : row,
    );
  }
  return completed;
}
