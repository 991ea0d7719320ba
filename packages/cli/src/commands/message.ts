import * as client from "@awf/client";
import { PLACEHOLDER } from "@awf/client/internal/next-steps";
import { whyUnread } from "@awf/client/internal/wording";
import { AwfError } from "@awf/core";
import { isRequestId } from "@awf/core/internal";
import type { PlaceOptions } from "../place/flags.ts";
import { heldLines, queuedLine } from "../terminal/held-lines.ts";
import { unreadLine } from "../terminal/message-lines.ts";
import { stderr, stdout } from "../terminal/output.ts";
import { headline } from "../terminal/quoting.ts";
import { readInput } from "../terminal/standard-input.ts";

interface MessageOptions extends PlaceOptions {
  readonly run: string;
  readonly agent: string;
  readonly text?: string;
  readonly as?: string;
  readonly author?: string;
  readonly json?: boolean;
}

interface SendOptions extends MessageOptions {
  readonly messageId?: string;
}

interface ReplyOptions extends MessageOptions {
  readonly to?: string;
  readonly confirm?: boolean;
}

export async function reply({ json, ...options }: ReplyOptions): Promise<number> {
  if (options.confirm && options.text !== undefined)
    throw new AwfError("usage", "Give a text or --confirm, not both: a confirmation has no text.");
  const text = options.confirm ? undefined : await textOf(options);
  const receipt = await client.reply({ ...options, text });
  const done = isRequestId(receipt.id)
    ? `answered the request ${receipt.id} as ${options.agent}`
    : receipt.assumption
      ? `${receipt.assumption} ${options.agent}'s assumption ${receipt.id}`
      : `answered ${options.agent}'s question ${receipt.id}`;
  return acknowledge(receipt, done, options, json);
}

export async function send({ json, ...options }: SendOptions): Promise<number> {
  const receipt = await client.send({ ...options, text: await textOf(options) });
  const done = receipt.duplicate
    ? `already has that message, as ${receipt.id}`
    : `sent message ${receipt.id} to ${options.agent}`;
  return acknowledge(receipt, done, options, json);
}

async function acknowledge(
  { ref, id, status, waking, warning, duplicate, behind, assumption, savedAt }: client.Receipt,
  done: string,
  { run, agent, cwd, runRoot }: MessageOptions,
  json?: boolean,
): Promise<number> {
  const woken = waking?.outcome === "woken";
  const held = waking?.held;
  const queued = woken ? waking.queued : undefined;
  if (json)
    stdout.json([{ v: 1, id, held, queued, warning, duplicate, behind, assumption, savedAt }]);
  else stdout.lines([`✓ ${ref}: ${done}${woken && !queued ? ", and woke the run" : ""}`]);
  if (savedAt !== undefined && !json) stdout.lines([`  old work: ${savedAt}`]);
  if (warning) stderr.lines(headline(`! ${warning}`));
  if (behind !== undefined && !json) stderr.lines([unreadLine({ id, to: agent, behind })]);
  if (queued) stderr.lines([queuedLine(ref)]);
  if (held)
    stderr.lines(["! The text is kept, and no agent has read it.", ...heldLines(ref, held)]);
  const why = whyUnread({ status, waking });
  if (why === undefined || (duplicate && !waking)) return 0;

  stderr.lines(headline(`! The text is kept, and no agent has read it. ${why}`));
  const { continueHint } = await import("../running/continue-hint.ts");
  stderr.lines(await continueHint({ run, cwd, runRoot }, waking !== undefined));
  return 0;
}

/**
 * The text argument, or else standard input. A placeholder left in a pasted command counts as no
 * text.
 */
async function textOf({ text }: SendOptions): Promise<string> {
  if (text !== undefined && text !== PLACEHOLDER) return text;
  if (process.stdin.isTTY) stderr.lines(["Type the text, then Ctrl-D on a line of its own."]);
  return readInput("a message holds 16 KiB");
}
