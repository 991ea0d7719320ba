import type { KnownBlock } from "@slack/web-api";
import { escaped, shortened, split } from "./text.ts";

/** Slack's limits: buttons in a row, and characters on one. */
const BUTTONS = 25;
const LABEL = 75;
/** Of a post that a request quotes. The thread has all of it, further up. */
const QUOTE = 300;

/** In a button's value, in place of an option's index. */
export const CONFIRM = "confirm";

/** One Slack message. */
export interface Card {
  readonly heading?: string;
  readonly body: string;
  /** A question's id, with its buttons' labels. */
  readonly choices?: {
    readonly question: string;
    readonly labels: readonly string[];
    /** It also has a button that confirms the question's assumption. */
    readonly confirms?: boolean;
  };
  /** What rests on the question's assumption, in figures. It joins the footer. */
  readonly resting?: string;
  /** Small print, in Slack's markup: never from an agent or a person. */
  readonly footer?: string;
}

export function cardsOf(heading: string | undefined, text: string): Card[] {
  return split(text).map((body, index, { length }) => ({
    heading: heading && length > 1 ? `${heading} · ${index + 1}/${length}` : heading,
    body,
  }));
}

/** The last card has the buttons. Options that no button can show in full are also listed. */
export function questionCards(question: {
  readonly id: string;
  readonly from: string;
  readonly text: string;
  readonly options?: readonly string[];
  readonly assume?: string;
  readonly until?: string;
}): Card[] {
  const { id, from, text, options = [], assume, until } = question;
  const fit = options.length <= BUTTONS && options.every((it) => it.trim() && it.length <= LABEL);
  const numbered = options.map((option, index) => `${index + 1}. ${option}`);
  const labels = fit ? options : numbered.slice(0, BUTTONS).map((it) => shortened(it, LABEL));
  const confirms = assume !== undefined;
  const footer = [
    options.length > 0 ? "Choose one, or reply in this thread." : "Reply in this thread.",
    ...(confirms ? ["Any answer but the assumption overrules it."] : []),
    ...(until ? [`Closes ${localTime(until)}.`] : []),
  ].join(" ");
  const body = [
    text,
    ...(fit ? [] : ["", ...numbered]),
    ...(confirms ? ["", `With no answer, it assumes: ${assume}`] : []),
  ];
  return cardsOf(`${from} asks (${id})`, body.join("\n")).map((card, index, { length }) =>
    index < length - 1 ? card : { ...card, choices: { question: id, labels, confirms }, footer },
  );
}

export function requestCard(request: {
  readonly id: string;
  readonly participant: string;
  readonly text?: string;
  readonly until?: string;
}): Card {
  const { id, participant, text, until } = request;
  return {
    heading: `The workflow asks ${participant} (${id})`,
    body: text ? shortened(text, QUOTE) : "It waits for a reply.",
    footer: `Reply in this thread.${until ? ` This wait ends ${localTime(until)}.` : ""}`,
  };
}

/** Rich text is shown as it is, so nothing in a body formats, links or mentions. */
export function contentOf({ heading, body, choices, resting, footer }: Card): {
  text: string;
  blocks: KnownBlock[];
} {
  const title = heading ? [{ type: "text" as const, text: `${heading}\n`, style: BOLD }] : [];
  const blocks: KnownBlock[] = [
    {
      type: "rich_text",
      elements: [{ type: "rich_text_section", elements: [...title, { type: "text", text: body }] }],
    },
  ];
  if (choices?.confirms) {
    const text = { type: "plain_text", text: "Confirm", emoji: false } as const;
    const value = `${choices.question} ${CONFIRM}`;
    const button = { type: "button", action_id: CONFIRM, style: "primary", value, text } as const;
    blocks.push({ type: "actions", elements: [button] });
  }
  if (choices?.labels.length) {
    blocks.push({
      type: "actions",
      elements: choices.labels.map((text, index) => ({
        type: "button",
        action_id: `option-${index}`,
        value: `${choices.question} ${index}`,
        text: { type: "plain_text", text, emoji: false },
      })),
    });
  }
  if (footer) {
    const text = resting ? `${resting}\n${footer}` : footer;
    blocks.push({ type: "context", elements: [{ type: "mrkdwn", text, verbatim: true }] });
  }
  return { text: escaped(heading ? `${heading}\n${body}` : body), blocks };
}

const BOLD = { bold: true };

function localTime(iso: string): string {
  return `<!date^${Math.floor(Date.parse(iso) / 1000)}^{date_short_pretty} at {time}|${iso}>`;
}
