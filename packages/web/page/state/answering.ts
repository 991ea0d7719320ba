import type { Receipt } from "@awf/client";
import { signal } from "@preact/signals";
import { receiptNotice } from "../parts/receipt.ts";
import { postOrGiveUp, Refused, reasonOf } from "./api.ts";
import { answerDraft, type Card, type Question, writeAnswerDraft } from "./questions.ts";
import { author } from "./stored.ts";
import { warn } from "./warnings.ts";

/** Records an answer, or throws. */
export type SendAnswer = (question: Question, text: string) => Promise<Receipt | undefined>;

/** This page's latest try at answering a card. */
export interface Attempt {
  readonly state: "sending" | "sent" | "failed";
  readonly text: string;
  readonly reason?: string;
  /** Every text from here that the server has not refused. Its response may have been lost. */
  readonly unrefused: readonly string[];
}

/** By the card's key, so that an attempt outlasts a change of view. */
const attempts = signal<Readonly<Record<string, Attempt>>>({});

export function attemptAt({ key }: Card): Attempt | undefined {
  return attempts.value[key];
}

export const sendReply: SendAnswer = (question, text) => {
  const agent = question.kind === "request" ? question.participant : question.from;
  const body = { run: question.ref, agent, to: question.id, text, author: author() };
  return postOrGiveUp("reply", body);
};

export async function answer(card: Card, text: string, send: SendAnswer): Promise<void> {
  const { question } = card;
  const last = attemptAt(card);
  if (card.end || (last && last.state !== "failed")) return;
  const earlier = last?.unrefused ?? [];
  const note = (state: Attempt["state"], more?: Partial<Attempt>) => {
    const attempt = { state, text, unrefused: [...earlier, text], ...more };
    attempts.value = { ...attempts.value, [card.key]: attempt };
  };
  note("sending");
  try {
    const receipt = await send(question, text);
    const notice = receipt && receiptNotice(receipt);
    if (answerDraft(question) === text) writeAnswerDraft(question, "");
    if (notice) warn(`Your answer in ${question.ref}: ${notice}`);
    note("sent");
  } catch (error) {
    const refused = error instanceof Refused && !["offline", "internal-error"].includes(error.code);
    note("failed", { reason: reasonOf(error), ...(refused && { unrefused: earlier }) });
  }
}

/** Whether the answer that closed the card came from here, or from another tab under this name. */
export function isOwnAnswer(card: Card): boolean {
  const { end } = card;
  const attempt = attemptAt(card);
  if (end?.kind !== "answered") return false;
  if (attempt?.state === "sent") return true;
  if (end.via !== "web" || end.author !== author()) return false;
  return attempt ? attempt.unrefused.includes(end.answer) : end.author !== undefined;
}

/** What was sent from here to a card that then closed in another way. */
export function lostAnswer(card: Card): string | undefined {
  const attempt = attemptAt(card);
  if (!card.end || !attempt || attempt.state === "sent") return undefined;
  return card.end.kind === "answered" && card.end.answer === attempt.text
    ? undefined
    : attempt.text;
}

export function hasUnsent(card: Card): boolean {
  return answerDraft(card.question) !== "" || lostAnswer(card) !== undefined;
}
