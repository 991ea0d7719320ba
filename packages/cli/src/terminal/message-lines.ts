import {
  type Answerable,
  answerStep,
  confirmStep,
  type RecordFlags,
} from "@awf/client/internal/next-steps";
import type { OpenQuestion, RunState, UnreadMessage } from "@awf/core";
import { headline, quoted } from "./quoting.ts";
import { stepLine } from "./step-line.ts";

/** For a holder's message to an agent that waits for the answer to `behind`. */
export function unreadLine({ id, to, behind }: Omit<UnreadMessage, "from" | "text">): string {
  return `! ${to} reads message ${id} only when its question ${behind} is answered or closes`;
}

export function questionBody(text: string, options: readonly string[] = []): string[] {
  return [...quoted(text), ...options.flatMap((option) => quoted(`- ${option}`))];
}

/** For an open question that has an assumption, beside its `answerLine`. */
export function confirmLines(
  ref: string,
  question: Answerable & { readonly assume?: string },
  place: RecordFlags,
): string[] {
  if (question.assume === undefined) return [];
  return [
    ...headline(`  assumes: ${question.assume}`),
    stepLine(confirmStep(ref, question, place)),
  ];
}

export function answerLine(
  ref: string,
  question: Answerable,
  place: RecordFlags,
  as?: string,
): string {
  return stepLine(answerStep(ref, question, place, as));
}

/** The commands that answer a question to a participant, and that confirm its assumption. */
export function answerHints(
  question: OpenQuestion,
  { state, place }: { readonly state: RunState; readonly place: RecordFlags },
): string[] {
  return [
    ...confirmLines(state.ref, question, place),
    answerLine(state.ref, question, place, speakerFor(question, state)),
  ];
}

/** The participant that a reply's command must name, if the run has several. */
export function speakerFor({ to }: { readonly to: string }, state: RunState): string | undefined {
  return state.participants.size > 1 ? to : undefined;
}
