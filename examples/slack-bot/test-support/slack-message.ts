export interface Block {
  readonly type: string;
  readonly text?: string | Block;
  readonly elements?: readonly Block[];
}

export interface Button {
  readonly type: "button";
  readonly action_id: string;
  readonly value: string;
  readonly text: { readonly type: "plain_text"; readonly text: string };
}

export interface SlackMessage {
  readonly channel: string;
  readonly ts: string;
  readonly thread_ts?: string;
  readonly user: string;
  readonly bot_id?: string;
  readonly text: string;
  readonly blocks?: readonly Block[];
  readonly metadata?: object;
}

/** Its rich text, without buttons or small print. */
export function shownText({ text, blocks = [] }: SlackMessage): string {
  if (blocks.length === 0) return text;
  return partsOf(blocks, "text")
    .map((part) => part.text)
    .join("");
}

export function buttonsOf({ blocks = [] }: Pick<SlackMessage, "blocks">): Button[] {
  return partsOf(blocks, "button") as Button[];
}

/** The parts in which Slack would act on a mention. */
export function markupOf({ text, blocks = [] }: SlackMessage): string[] {
  return [text, ...partsOf(blocks, "mrkdwn").map((part) => String(part.text))];
}

/** Slack's word for the documented limit that a message breaks. */
export function problemOf({ text, blocks = [] }: Pick<SlackMessage, "text" | "blocks">) {
  if (text.length > 4000) return "msg_too_long";
  const buttons = buttonsOf({ blocks });
  const within = (value: unknown, most: number) =>
    `${value}`.length > 0 && `${value}`.length <= most;
  const valid =
    blocks.length <= 50 &&
    partsOf(blocks, "actions").every(({ elements = [] }) => elements[0] && !elements[25]) &&
    partsOf(blocks, "mrkdwn").every((part) => within(part.text, 3000)) &&
    partsOf(blocks, "text").every((part) => part.text !== "") &&
    buttons.every((button) => within(button.text.text, 75) && within(button.value, 2000)) &&
    new Set(buttons.map((button) => button.action_id)).size === buttons.length;
  return valid ? undefined : "invalid_blocks";
}

function partsOf(blocks: readonly Block[], type: string): Block[] {
  return blocks.flatMap((block) => [
    ...(block.type === type ? [block] : []),
    ...partsOf(block.elements ?? (typeof block.text === "object" ? [block.text] : []), type),
  ]);
}
