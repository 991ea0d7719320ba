import type { Call, Input } from "../wire.ts";
import { checkedArguments, STDIN, splitArguments, type Word } from "./arguments.ts";
import { usageError } from "./failure.ts";

/** Gives standard input, or `undefined` if there is none. It may block, so it is a last resort. */
type ReadInput = () => string | undefined;

export interface Command {
  readonly synopsis: string;
  readonly summary: string;
  parse(args: readonly string[], readInput: ReadInput): Call;
}

/** A new command needs a row here, a member of `Call`, and its shape in `parse-request.ts`. */
export const commands: ReadonlyMap<string, Command> = new Map<string, Command>([
  [
    "result",
    {
      synopsis: "[--field value ...] | [text or JSON]",
      summary: "Hand back this turn's result.",
      parse: (args, readInput) => ({ command: "result", ...parseInput(args, readInput) }),
    },
  ],
  [
    "tool",
    {
      synopsis: "<name> [--field value ...] | [JSON]",
      summary: "Call one of the tools that the workflow gave you.",
      parse: parseTool,
    },
  ],
  [
    "peers",
    {
      synopsis: "[--json]",
      summary: "List whom you can message, the replies you owe, and the answers you wait for.",
      parse: parsePeers,
    },
  ],
  [
    "send",
    {
      synopsis: "[--await-reply [--timeout 10m] [--option TEXT]...] <name> [text]",
      summary: "Send a message. With --await-reply it is a question: the answer starts a new turn.",
      parse: (args, readInput) =>
        parseMessage("send", ["timeout", "option", "assume"], args, readInput),
    },
  ],
  [
    "reply",
    {
      synopsis: "[--await-reply [--timeout 10m]] <name> [text]",
      summary: "Answer a question. With --await-reply, ask something back.",
      parse: (args, readInput) => parseMessage("reply", ["timeout", "assume"], args, readInput),
    },
  ],
  [
    "ask",
    {
      synopsis: "[--option TEXT]... [text]",
      summary: "Ask your user. It prints the answer, or that nobody answered.",
      parse: parseAsk,
    },
  ],
]);

function parseInput(args: readonly string[], readInput: ReadInput): Input {
  const { flags: fields, words } = splitArguments(args);
  if (fields.length > 0 && words.length === 0) return { fields };
  return { fields, text: textOf(words, readInput) };
}

function parseTool([name, ...args]: readonly string[], readInput: ReadInput): Call {
  if (name === undefined || name.startsWith("-")) throw usageError("name the tool first.");
  // A tool may take no input at all.
  return { command: "tool", name, ...parseInput(args, () => readInput() ?? "") };
}

function parseAsk(args: readonly string[], readInput: ReadInput): Call {
  const { values, words } = checkedArguments(args, { switches: [], valued: ["option"] });
  return { command: "ask", text: textOf(words, readInput), options: values("option") };
}

function parsePeers(args: readonly string[]): Call {
  const { has, words } = checkedArguments(args, { switches: ["json"], valued: [] });
  if (words.length > 0) throw usageError("peers takes no argument but --json.");
  return { command: "peers", json: has("json") };
}

function parseMessage(
  command: "send" | "reply",
  valued: readonly string[],
  args: readonly string[],
  readInput: ReadInput,
): Call {
  const { has, values, words } = checkedArguments(args, { switches: ["await-reply"], valued });
  const [peer, ...rest] = words;
  if (typeof peer !== "string") throw usageError("name the recipient; `wfa peers` lists them.");
  const awaitReply = has("await-reply");
  const needsQuestion = valued.find(has);
  if (needsQuestion && !awaitReply) throw usageError(`--${needsQuestion} needs --await-reply.`);
  const timeout = values("timeout").at(-1);
  const assume = values("assume").at(-1);
  return {
    command,
    peer,
    text: textOf(rest, readInput),
    awaitReply,
    ...(timeout !== undefined && { timeout }),
    ...(assume !== undefined && { assume }),
    options: values("option"),
  };
}

function textOf(words: readonly Word[], readInput: ReadInput): string {
  if (words.length > 1) {
    throw usageError(`the text came as ${words.length} arguments. Put quotes round it.`);
  }
  const [word = STDIN] = words;
  const text = word === STDIN ? readInput() : word;
  if (text === undefined) throw usageError("there is no text, as an argument or piped in.");
  return text;
}
