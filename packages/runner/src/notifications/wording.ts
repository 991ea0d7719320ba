import { counted } from "@awf/client/internal/figures";
import { ACTIVE_CHARACTERS } from "@awf/core/internal";
import type { NotifyItem, RunNotifyItem } from "@awf/workflow";

const SUMMARY_LENGTH = 200;
const DIGEST_LINE_LENGTH = 120;

type Unsummarised<Item> = Item extends unknown ? Omit<Item, "summary"> : never;

/** A notification for a person. Only `words` holds anything that an agent wrote. */
export interface Wording {
  readonly title: string;
  readonly words: string;
  readonly command?: string;
  readonly links: readonly Link[];
}

/** Both fields are awf's own, and ASCII. */
export interface Link {
  readonly label: string;
  readonly url: string;
}

export function withSummary<Item extends Unsummarised<NotifyItem>>(
  item: Item,
): Item & { readonly summary: string } {
  const { title, words } = wordingOf(item);
  const line = words && item.kind !== "digest" ? `${title}: ${words}` : title;
  return { ...item, summary: clipped(line.replace(/\s+/g, " "), title.length + SUMMARY_LENGTH) };
}

export function wordingOf(item: Unsummarised<NotifyItem>): Wording {
  if (item.kind === "test") return { title: "awf can reach you here", words: "", links: [] };
  if (item.kind === "digest") return { ...digestWording(item.items), command: item.command };
  const [news, words] = headlineAndText(item);
  const command = item.on === "question" && item.command ? `${item.command} '…'` : item.command;
  return {
    title: `${item.ref} ${news}`,
    words: plain(words),
    command: command && plain(command),
    links: item.link === undefined ? [] : [{ label: "Answer", url: item.link }],
  };
}

/** Questions and holds come first, since the end of a digest may be cut off. */
function digestWording(items: readonly RunNotifyItem[]): Wording {
  const waits = ({ on }: RunNotifyItem) => on === "question" || on === "held";
  const waiting = items.filter(waits);
  const count = `${counted(items.length, "notification")} from awf`;
  return {
    title: waiting.length > 0 ? `${count}, ${waiting.length} waiting for you` : count,
    words: [...waiting, ...items.filter((item) => !waits(item))]
      .map(({ ref, summary }) => clipped(summary, ref.length + DIGEST_LINE_LENGTH))
      .join("\n"),
    links: items.flatMap(({ ref, link }) =>
      link === undefined ? [] : { label: `Answer ${ref}`, url: link },
    ),
  };
}

function headlineAndText(
  item: Unsummarised<RunNotifyItem>,
): readonly [news: string, words: string] {
  switch (item.kind) {
    case "asked":
      return [`has a question from ${item.from} in its terminal`, withOptions(item)];
    case "message":
      if (!item.asks) return [`has a message from ${item.from}`, item.text];
      return [`${item.closed ? "had" : "has"} a question from ${item.from}`, withOptions(item)];
    case "request":
      return [
        `${item.closed ? "waited" : "waits"} for a reply from ${item.participant}`,
        item.text ?? "",
      ];
    case "post":
      return [`posted to ${item.participant}`, item.text];
    case "held":
      return ["is held", item.why];
    case "ended":
      return [
        item.outcome.replace("-", " ").replace(/^(?=interrupted)/, "was "),
        item.reason ?? "",
      ];
    default:
      return [item.kind, ""];
  }
}

function withOptions({
  text,
  options = [],
  assume,
}: {
  text: string;
  options?: readonly string[];
  assume?: string;
}): string {
  const assumes = assume === undefined ? [] : [`With no answer, it will assume: ${assume}`];
  return [text, ...assumes, ...options.map((option) => `- ${option}`)].join("\n");
}

function plain(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(ACTIVE_CHARACTERS, "\ufffd").toWellFormed().trim();
}

/** Shortens a text to `limit` without splitting a character. `sizeOf` measures a piece of text. */
export function clipped(
  text: string,
  limit: number,
  sizeOf: (text: string) => number = ({ length }) => length,
): string {
  if (sizeOf(text) <= limit) return text;
  let kept = "";
  let room = limit - sizeOf("…");
  for (const character of text) {
    room -= sizeOf(character);
    if (room < 0) break;
    kept += character;
  }
  return `${kept}…`;
}
