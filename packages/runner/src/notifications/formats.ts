import type { NotifyItem } from "@awf/workflow";
import { escapeMarkup } from "../markup.ts";
import type { Format } from "./target.ts";
import { clipped, type Link, type Wording, wordingOf } from "./wording.ts";

/** ntfy turns a message of 4096 bytes or more into an attachment. */
const NTFY_BYTES = 4000;
const SLACK_SECTION_LENGTH = 3000;
const DISCORD_LENGTH = 2000;
const DISCORD_COMMAND_LENGTH = 1000;
const DISCORD_LINKS_LENGTH = 700;
const DISCORD_SUPPRESS_EMBEDS = 4;

export interface Payload {
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string;
}

export function payloadOf(format: Format, item: NotifyItem): Payload {
  switch (format) {
    case "json":
      return json(item);
    case "ntfy":
      return ntfy(wordingOf(item));
    case "slack":
      return slack(wordingOf(item), item.summary);
    case "discord":
      return discord(wordingOf(item));
  }
}

function json(body: object): Payload {
  return { headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
}

/** A title is awf's own words and names, which are ASCII, so it is safe in a header. */
function ntfy({ title, words, command = "", links }: Wording): Payload {
  const last = [
    linkLines(links, NTFY_BYTES / 3, ({ label, url }) => `${label}: ${url}`),
    clipped(command, NTFY_BYTES / 2, Buffer.byteLength),
  ]
    .filter(Boolean)
    .join("\n\n");
  const [only, another] = links;
  const first = clipped(quoted(words), NTFY_BYTES - Buffer.byteLength(last), Buffer.byteLength);
  return {
    headers: {
      "content-type": "text/plain; charset=utf-8",
      title,
      ...(only && !another && { click: only.url }),
    },
    body: [first, last].filter(Boolean).join("\n\n") || title,
  };
}

/** Slack reads no mention or link in `plain_text`. `text` is only for the phone's banner. */
function slack({ title, words, command = "", links }: Wording, summary: string): Payload {
  const section = (text: string) => ({
    type: "section",
    text: {
      type: "plain_text",
      text: escapeMarkup(
        clipped(text, SLACK_SECTION_LENGTH, (piece) => escapeMarkup(piece).length),
      ),
      emoji: false,
    },
  });
  const linked = linkLines(links, SLACK_SECTION_LENGTH, ({ label, url }) => `<${url}|${label}>`);
  return json({
    text: escapeMarkup(summary),
    blocks: [
      ...[title, quoted(words), command].filter(Boolean).map(section),
      ...(linked
        ? [{ type: "section", text: { type: "mrkdwn", text: linked, verbatim: true } }]
        : []),
    ],
    mrkdwn: false,
    link_names: false,
    unfurl_links: false,
    unfurl_media: false,
  });
}

/**
 * Discord ignores Markdown inside a fence. A zero-width space stops the text from closing the
 * fence.
 */
function discord({ title, words, command = "", links }: Wording): Payload {
  const fenced = (text: string, limit: number) =>
    text && `\n\`\`\`\n${clipped(text.replace(/`(?=`)/g, "`\u200b"), limit - 10)}\n\`\`\``;
  const first = `\`${title}\``;
  const linked = linkLines(
    links,
    DISCORD_LINKS_LENGTH,
    ({ label, url }) => `\`${label}\` <${url}>`,
  );
  const last = fenced(command, DISCORD_COMMAND_LENGTH) + (linked && `\n${linked}`);
  return json({
    content: first + fenced(quoted(words), DISCORD_LENGTH - first.length - last.length) + last,
    allowed_mentions: { parse: [] },
    flags: DISCORD_SUPPRESS_EMBEDS,
  });
}

/** As many whole links as fit in `limit`, since a part of a link is useless. */
function linkLines(links: readonly Link[], limit: number, lineOf: (link: Link) => string): string {
  let lines = "";
  for (const link of links) {
    const longer = lines === "" ? lineOf(link) : `${lines}\n${lineOf(link)}`;
    if (longer.length <= limit) lines = longer;
  }
  return lines;
}

/**
 * Marks each line as a quote, so that no line of an agent's can pass for awf's suggested command.
 */
function quoted(words: string): string {
  return words === "" ? "" : words.replace(/^/gm, "│ ");
}
