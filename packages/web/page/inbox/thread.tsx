import type { InboxItem } from "@awf/client";
import { useState } from "preact/hooks";
import { inert, moment } from "../format.ts";
import { Text } from "../parts/labels.tsx";
import { type Question, threadOf } from "../state/questions.ts";

const SHOWN = 2;

interface Line {
  readonly id: string;
  readonly from: string;
  readonly text: string;
  readonly item: InboxItem;
}

/** What was said in these items, by whom. */
export function spokenLines(items: readonly InboxItem[]): Line[] {
  return items.flatMap((item) => {
    if (item.kind === "answered")
      return { id: item.id, from: item.author ?? item.participant, text: item.answer, item };
    if (item.kind === "post") return { id: item.id, from: "awf", text: item.text, item };
    if (item.kind !== "message") return [];
    return { id: item.id, from: item.author ?? item.from, text: item.text, item };
  });
}

/** What has passed on a question's route before it, or else since. */
export function Thread({ question, part }: { question: Question; part: "before" | "since" }) {
  const [whole, setWhole] = useState(false);
  const items = threadOf(question.ref);
  const ends = [question.from, question.to];
  const ids = new Set(
    items.flatMap((item) =>
      item.kind === "message" && ends.includes(item.from) && ends.includes(item.to) ? item.id : [],
    ),
  );
  const all = spokenLines(items).filter(({ id }) => ids.has(id));
  const at = all.findIndex(({ id }) => id === question.id);
  // Another open question has a card of its own.
  const since = all
    .slice(at + 1)
    .filter(({ item }) => item.kind === "message" && !item.asks)
    .slice(0, at < 0 ? 0 : undefined);
  const lines = part === "before" ? all.slice(0, Math.max(0, at)) : since;
  const folded = whole || part === "since" ? 0 : Math.max(0, lines.length - SHOWN);
  if (lines.length === 0) return null;
  return (
    <div class="thread">
      {folded > 0 && (
        <button type="button" class="plain" onClick={() => setWhole(true)}>
          Show {folded} earlier
        </button>
      )}
      {lines.slice(folded).map(({ from, text, item }) => (
        <div key={item.cursor}>
          <b>{inert(from)}</b> <time>{moment(Date.parse(item.at))}</time>
          <Text>{text}</Text>
        </div>
      ))}
    </div>
  );
}
