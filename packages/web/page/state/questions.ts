import type { InboxItem } from "@awf/client";
import { computed, type Signal, signal } from "@preact/signals";
import { get } from "./api.ts";

export type Question = Extract<InboxItem, { kind: "message" }>;
export type QuestionEnd = Extract<InboxItem, { kind: "answered" | "expired" }>;

export interface Card {
  readonly key: string;
  readonly question: Question;
  readonly end?: QuestionEnd;
}

/** Oldest first. A closed one keeps its place until it is cleared, so none moves under a click. */
export const cards = signal<readonly Card[]>([]);
export const openCount = computed(() => cards.value.filter(({ end }) => !end).length);

/** Each run's inbox items, for the runs that have been on screen. */
const threads = new Map<string, Signal<readonly InboxItem[]>>();

export function keyOf({ ref, id }: { ref: string; id: string }): string {
  return `${ref} ${id}`;
}

export function startOver(open: readonly InboxItem[]): void {
  threads.clear();
  cards.value = open
    .filter((item) => item.kind === "message")
    .map((question) => ({ key: keyOf(question), question }));
}

/** An item may come twice. */
export function takeItem(item: InboxItem): void {
  const thread = threads.get(item.ref);
  if (thread) thread.value = joined(thread.value, [item]);
  if (!("id" in item)) return;
  const key = keyOf(item);
  const known = cards.value.some((card) => card.key === key);
  if (item.kind === "message" && item.asks && !known) {
    cards.value = [...cards.value, { key, question: item }];
  } else if ((item.kind === "answered" || item.kind === "expired") && known) {
    cards.value = cards.value.map((card) => (card.key === key ? { ...card, end: item } : card));
  }
}

/** The closed question with this key, or all of them. */
export function clearClosed(only?: string): void {
  cards.value = cards.value.filter(({ key, end }) => !end || key !== (only ?? key));
}

/** Empty until it has loaded. From then on the stream keeps it whole. */
export function threadOf(ref: string): readonly InboxItem[] {
  const known = threads.get(ref);
  if (known) return known.value;
  const thread = signal<readonly InboxItem[]>([]);
  threads.set(ref, thread);
  get<{ items: InboxItem[] }>("inbox", { run: ref }).then(
    ({ items }) => {
      thread.value = joined(items, thread.value);
    },
    () => threads.delete(ref),
  );
  return thread.value;
}

function joined(first: readonly InboxItem[], then: readonly InboxItem[]): InboxItem[] {
  return [...new Map([...first, ...then].map((item) => [item.cursor, item])).values()];
}
