import * as client from "@awf/client";
import { PLACEHOLDER } from "@awf/client/internal/next-steps";
import { heldLines, queuedLine } from "../terminal/held-lines.ts";
import { headline } from "../terminal/message-lines.ts";
import { stderr, stdout } from "../terminal/output.ts";
import { readInput } from "../terminal/standard-input.ts";
import type { PlaceOptions } from "./place.ts";

interface SendOptions extends PlaceOptions {
  readonly run: string;
  readonly agent: string;
  readonly text?: string;
  readonly as?: string;
  readonly json?: boolean;
}

interface ReplyOptions extends SendOptions {
  readonly to?: string;
  readonly author?: string;
}

export async function reply({ json, ...options }: ReplyOptions): Promise<number> {
  const receipt = await client.reply({ ...options, text: await textOf(options) });
  return acknowledge(receipt, `answered ${options.agent}'s question ${receipt.id}`, options, json);
}

export async function send({ json, ...options }: SendOptions): Promise<number> {
  const receipt = await client.send({ ...options, text: await textOf(options) });
  return acknowledge(receipt, `sent message ${receipt.id} to ${options.agent}`, options, json);
}

async function acknowledge(
  { ref, id, status, waking, warning }: client.Receipt,
  done: string,
  { run, cwd, runRoot }: SendOptions,
  json?: boolean,
): Promise<number> {
  const woken = waking?.outcome === "woken";
  const held = waking?.held;
  const queued = woken ? waking.queued : undefined;
  if (json) stdout.json([{ v: 1, id, held, queued, warning }]);
  else stdout.lines([`✓ ${ref}: ${done}${woken && !queued ? ", and woke the run" : ""}`]);
  if (warning) stderr.lines(headline(`! ${warning}`));
  if (queued) stderr.lines([queuedLine(ref)]);
  if (held)
    stderr.lines(["! The text is kept, and no agent has read it.", ...heldLines(ref, held)]);
  if (status === "running" || woken || held) return 0;

  const standing = waking?.outcome === "failed" ? `was not woken: ${waking.why}` : `is ${status}.`;
  stderr.lines(headline(`! The text is kept, and no agent has read it. The run ${standing}`));
  const { continueHint } = await import("../running/continue-hint.ts");
  stderr.lines(await continueHint({ run, cwd, runRoot }, waking !== undefined));
  return 0;
}

/** A command that was pasted with its placeholder still in it must not send that. */
async function textOf({ text }: SendOptions): Promise<string> {
  if (text !== undefined && text !== PLACEHOLDER) return text;
  if (process.stdin.isTTY) stderr.lines(["Type the text, then Ctrl-D on a line of its own."]);
  return readInput("a message holds 16 KiB");
}
