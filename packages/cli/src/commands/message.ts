import * as client from "@awf/client";
import { AwfError } from "@awf/core";
import { decodeText } from "@awf/wfa";
import { stderr, stdout } from "../terminal/output.ts";
import type { PlaceOptions } from "./place.ts";

const MOST_INPUT_BYTES = 1024 * 1024;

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
  const receipt = await client.reply({ ...options, text: options.text ?? (await readInput()) });
  return acknowledge(receipt, `answered ${options.agent}'s question ${receipt.id}`, json);
}

export async function send({ json, ...options }: SendOptions): Promise<number> {
  const receipt = await client.send({ ...options, text: options.text ?? (await readInput()) });
  return acknowledge(receipt, `sent message ${receipt.id} to ${options.agent}`, json);
}

function acknowledge({ ref, id, status }: client.Receipt, done: string, json?: boolean): number {
  if (json) {
    stdout.json([{ v: 1, id }]);
    return 0;
  }
  stdout.lines([`✓ ${ref}: ${done}`]);
  if (status !== "running") {
    stderr.lines([
      `! The run is ${status}: the text is kept in its record, and no agent has read it.`,
    ]);
  }
  return 0;
}

async function readInput(): Promise<string> {
  if (process.stdin.isTTY) stderr.lines(["Type the text, then Ctrl-D on a line of its own."]);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MOST_INPUT_BYTES) {
      throw new AwfError(
        "too-large",
        "Standard input is over 1 MiB, and a message holds 16 KiB. Put the content in a file, and send its path.",
      );
    }
    chunks.push(chunk);
  }
  const decoded = decodeText(Buffer.concat(chunks));
  if ("problem" in decoded) throw new AwfError("usage", decoded.problem);
  return decoded.text;
}
