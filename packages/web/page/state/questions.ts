import type { InboxItem } from "@awf/client";
import { computed, signal } from "@preact/signals";
import { draftOf, draftsUnder, writeDraft } from "./drafts.ts";
import { addToThread, forgetThreads, loadThread, threadOf } from "./threads.ts";

/** What waits for a participant: a message that asks, or a request from the code. */
export type Question = Extract<InboxItem, { kind: "message" | "request" }>;
export type QuestionEnd = Extract<InboxItem, { kind: "answered" | "expired" }>;

type Addressee = Pick<Question, "ref" | "id" | "at">;

export interface Card {
  /** Stays the same when a request gets a new text. */
  readonly key: string;
  readonly question: Question;
  readonly end?: QuestionEnd;
}

/** Oldest first. A closed card stays until it is cleared, so that no card moves under a click. */
export const cards = signal<readonly Card[]>([]);
export const openCount = computed(() => cards.value.filter(({ end }) => !end).length);

/** Not unique over time: a pruned run's successor, or another project, may use the same key. */
export function keyOf({ ref, id }: { ref: string; id: string }): string {
  return `${ref} ${id}`;
}

export function isQuestion(item: InboxItem): item is Question {
  return item.kind === "request" || (item.kind === "message" && item.asks === true);
}

export function askerOf(question: Question): string {
  return question.kind === "request" ? "The workflow" : question.from;
}

export function cardOf(question: Question): Card {
  return { key: `${keyOf(question)} ${question.at}`, question };
}

export function resetCards(open: readonly InboxItem[]): void {
  forgetThreads();
  cards.value = open.filter(isQuestion).map(cardOf);
}

/**
 * Updates the cards and threads with an item from the stream. Idempotent, since items may repeat.
 */
export function applyItem(item: InboxItem): void {
  addToThread(item);
  if (!("id" in item)) return;
  const known = cards.value.findLast(({ question }) => keyOf(question) === keyOf(item));
  const change = (fields: Partial<Card>) => {
    cards.value = cards.value.map((card) => (card === known ? { ...card, ...fields } : card));
  };
  if (item.kind === "answered" || item.kind === "expired") {
    if (known) change({ end: item });
  } else if (isQuestion(item) && (!known || item.at >= known.question.at)) {
    if (known && ("updated" in item || item.at === known.question.at)) change({ question: item });
    else cards.value = [...cards.value.filter((card) => card !== known), cardOf(item)];
  }
}

/** Takes a closed card off the page, with its draft. */
export function clearClosed({ key, question }: Card): void {
  if (answerDraft(question) !== "") writeAnswerDraft(question, "");
  cards.value = cards.value.filter((card) => card.key !== key);
}

/** The draft for this question. A draft for an older question with the same key does not count. */
export function answerDraft(question: Question): string {
  const draft = draftOf<Addressee>(`answer ${keyOf(question)}`);
  if (!draft) return "";
  if (draft.to.at === question.at) return draft.text;
  if (question.kind !== "request") return "";
  const revisions = threadOf(question.ref).filter(
    (item) => item.kind === "request" && item.id === question.id,
  );
  const opened = revisions.findLastIndex((item) => !("updated" in item));
  return revisions.slice(opened).some(({ at }) => at === draft.to.at) ? draft.text : "";
}

export function writeAnswerDraft(question: Question, text: string): void {
  const { ref, id, at } = question;
  writeDraft<Addressee>(`answer ${keyOf(question)}`, { ref, id, at }, text);
}

/** Brings back the card of each question that closed while an answer to it was being written. */
export async function restoreDrafts(): Promise<void> {
  const isShown = (key: string) => cards.value.some(({ question }) => keyOf(question) === key);
  for (const { to, text } of draftsUnder<Addressee>("answer ")) {
    if (isShown(keyOf(to))) continue;
    const items = (await loadThread(to.ref)).filter((item) => "id" in item && item.id === to.id);
    const question = items.filter(isQuestion).find(({ at }) => at === to.at);
    const end = items.find((item) => item.kind === "answered" || item.kind === "expired");
    if (!question || !end || isShown(keyOf(to))) continue;
    if (end.kind === "answered" && end.answer === text) writeAnswerDraft(question, "");
    else cards.value = [...cards.value, { ...cardOf(question), end }];
  }
}
