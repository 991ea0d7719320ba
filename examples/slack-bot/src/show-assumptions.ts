import type { InboxItem } from "@awf/client";
import type { Details } from "./look-up.ts";
import { restingText } from "./report-text.ts";
import { questionIn, queuePost, say, type Thread } from "./thread.ts";

type Item<Kind> = Extract<InboxItem, { kind: Kind }>;

const ENDS: Record<Item<"assumption-ended">["outcome"], string> = {
  confirmed: "is confirmed",
  stands: "stands, because the time to answer has passed",
  overruled: "is overruled, so the work that rests on it is done again",
  lapsed: "can no longer be confirmed",
  withdrawn: "is withdrawn",
};

/** It posts nothing, since the question has rung already. Its card is updated instead. */
export function noteAssumed(thread: Thread, { id }: Item<"assumed">): void {
  const question = questionIn(thread, id);
  if (!question) return;
  question.assumed = true;
  thread.ended = undefined;
}

/** Keeps the figures on each open card up to date. */
export function showResting(thread: Thread, { assumptions }: Details): void {
  for (const assumption of assumptions) {
    const question = questionIn(thread, assumption.id);
    if (!question?.assumed || assumption.status !== "open") continue;
    const resting = `It has gone on. Resting on its assumption: ${restingText(assumption)}.`;
    if (question.card.resting === resting) continue;
    question.card = { ...question.card, resting };
    queuePost(thread, question.card, { replaces: question.id });
  }
}

export function showAssumptionEnd(
  thread: Thread,
  { id, outcome, savedAt }: Item<"assumption-ended">,
  now?: Details,
): void {
  if (!questionIn(thread, id)) return;
  const assumption = now?.assumptions.find((it) => it.id === id);
  const lines = [
    `Assumption ${id} ${ENDS[outcome] ?? outcome}.`,
    ...(assumption ? [`What rested on it: ${restingText(assumption)}.`] : []),
    ...(savedAt ? [`The old work is kept at ${savedAt}`] : []),
  ];
  say(thread, undefined, lines.join("\n"));
}

/** The live runs whose figures may change with no inbox item to say so. */
export function runsAssuming(threads: readonly Thread[]): string[] {
  return threads
    .filter(({ ended, questions }) => !ended && questions.some(({ assumed }) => assumed))
    .map(({ ref }) => ref);
}
