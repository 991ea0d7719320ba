import {
  type Answerable,
  answerStep,
  confirmStep,
  type RecordFlags,
} from "@awf/client/internal/next-steps";
import type { UnreadMessage } from "@awf/core";
import { stepLine } from "./step-line.ts";

const QUOTE_INDENT = " ".repeat(16);

/** Indents untrusted text so far that no line of it can pass for one of awf's. */
export function quoted(text: string): string[] {
  return text.split(/\r?\n/).map((line) => (line === "" ? "" : `${QUOTE_INDENT}${line}`));
}

/** A line of awf's that includes untrusted text. If that text has more lines, they are quoted. */
export function headline(text: string): string[] {
  const end = text.search(/\r?\n/);
  if (end < 0) return [text];
  return [text.slice(0, end), ...quoted(text.slice(text.indexOf("\n") + 1))];
}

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
