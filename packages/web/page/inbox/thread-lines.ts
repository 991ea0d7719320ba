import type { InboxItem } from "@awf/client";
import type { Question } from "../state/questions.ts";

export interface Line {
  readonly id: string;
  readonly from: string;
  readonly text: string;
  readonly item: InboxItem;
}

/** The messages, answers and posts among these items, each with its sender. */
export function threadLines(items: readonly InboxItem[]): Line[] {
  return items.flatMap((item) => {
    if (item.kind === "answered")
      return { id: item.id, from: item.author ?? item.participant, text: item.answer, item };
    if (item.kind === "post") return { id: item.id, from: "awf", text: item.text, item };
    if (item.kind !== "message") return [];
    return { id: item.id, from: item.author ?? item.from, text: item.text, item };
  });
}

/** Why the workflow let this agent talk to this participant. */
export function purposeOf(question: Question, items: readonly InboxItem[]): string | undefined {
  if (question.kind === "request") return undefined;
  const routes = items.filter((item) => item.kind === "route");
  return routes.findLast(
    ({ state, agent, participant, at }) =>
      state === "opened" &&
      agent === question.from &&
      participant === question.participant &&
      at <= question.at,
  )?.purpose;
}

/** The other messages between the asker and the participant. `items` is the run's inbox items. */
export function linesAround(
  question: Question,
  items: readonly InboxItem[],
): { before: Line[]; since: Line[] } {
  const ids = new Set(items.flatMap((item) => (isOnRoute(item, question) ? item.id : [])));
  const all = threadLines(items).filter(({ id }) => ids.has(id));
  if (question.kind === "request") {
    // The latest post is the request's own text.
    const past = all.filter(({ id, item }) => id !== question.id && item.at <= question.at);
    const own = past.findLastIndex(
      ({ item }) => item.kind === "post" && item.text === question.text,
    );
    return { before: past.filter((_, index) => index !== own), since: [] };
  }
  const at = all.findIndex(({ id }) => id === question.id);
  if (at < 0) return { before: [], since: [] };
  // Another open question has a card of its own.
  const since = all.slice(at + 1).filter(({ item }) => item.kind === "message" && !item.asks);
  return { before: all.slice(0, at), since };
}

function isOnRoute(item: InboxItem, question: Question): item is InboxItem & { id: string } {
  if (!("participant" in item) || item.participant !== question.participant) return false;
  if (question.kind === "request") return item.kind === "post" || item.kind === "request";
  return item.kind === "message" && [item.from, item.to].includes(question.from);
}
