import type { Receipt } from "@awf/client";
import { signal } from "@preact/signals";
import { receiptNotice } from "../parts/receipt.ts";
import { postOrGiveUp, Refused, reasonOf } from "./api.ts";
import { answerDraft, type Card, type Question, writeAnswerDraft } from "./questions.ts";
import { author } from "./settings.ts";
import { warn } from "./warnings.ts";

/** Records an answer, or throws. */
export type SendAnswer = (question: Question, text: string) => Promise<Receipt | undefined>;

/** This page's latest try at answering a card. */
export interface AnswerTry {
  readonly state: "sending" | "sent" | "failed";
  readonly text: string;
  readonly reason?: string;
  /** Each text that this page sent and the server did not refuse. Any of them may be recorded. */
  readonly maybeRecorded: readonly string[];
}

/** By the card's key, so that a try is remembered when the user changes view. */
const tries = signal<Readonly<Record<string, AnswerTry>>>({});

export function latestTry({ key }: Card): AnswerTry | undefined {
  return tries.value[key];
}

export const sendReply: SendAnswer = (question, text) => {
  const agent = question.kind === "request" ? question.participant : question.from;
  const body = { run: question.ref, agent, to: question.id, text, author: author() };
  return postOrGiveUp("reply", body);
};

export async function answer(card: Card, text: string, send: SendAnswer): Promise<void> {
  const { question } = card;
  const last = latestTry(card);
  if (card.end || (last && last.state !== "failed")) return;
  const earlier = last?.maybeRecorded ?? [];
  const note = (state: AnswerTry["state"], more?: Partial<AnswerTry>) => {
    const answerTry = { state, text, maybeRecorded: [...earlier, text], ...more };
    tries.value = { ...tries.value, [card.key]: answerTry };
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
    note("failed", { reason: reasonOf(error), ...(refused && { maybeRecorded: earlier }) });
  }
}

/**
 * Whether the card's answer came from this page, or from another tab with the same author's name.
 */
export function isOwnAnswer(card: Card): boolean {
  const { end } = card;
  const answerTry = latestTry(card);
  if (end?.kind !== "answered") return false;
  if (answerTry?.state === "sent") return true;
  if (end.via !== "web" || end.author !== author()) return false;
  return answerTry ? answerTry.maybeRecorded.includes(end.answer) : end.author !== undefined;
}

/** The text that this page tried to send, if the question closed without it. */
export function lostAnswer(card: Card): string | undefined {
  const answerTry = latestTry(card);
  if (!card.end || !answerTry || answerTry.state === "sent") return undefined;
  return card.end.kind === "answered" && card.end.answer === answerTry.text
    ? undefined
    : answerTry.text;
}

export function hasUnsent(card: Card): boolean {
  return answerDraft(card.question) !== "" || lostAnswer(card) !== undefined;
}
