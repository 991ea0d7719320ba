import { type CommandOf, type RunStatus, statusOf, type Via } from "@awf/core";
import { withRecord } from "./record.ts";
import { refusal } from "./refusal-error.ts";
import type { RunOptions } from "./run-lookup.ts";
import { submit } from "./submit.ts";
import { type Waking, wakeIfDue } from "./wake.ts";

export interface SendOptions extends RunOptions {
  readonly agent: string;
  readonly text: string;
  /** The participant to speak as, when the run has more than one. */
  readonly as?: string;
  /** Default: `command`. */
  readonly via?: Via;
}

export interface ReplyOptions extends SendOptions {
  /** The question's id. Needed when the agent has several open. */
  readonly to?: string;
  /** Who answered. */
  readonly author?: string;
}

/** The message is on disk. */
export interface Receipt {
  readonly ref: string;
  /** From `reply`, the answered question's; from `send`, the new message's. */
  readonly id: string;
  /** The run's, when the message was recorded. */
  readonly status: RunStatus;
  /** Present if that made the run due. Otherwise one that is not `running` waits for `--continue`. */
  readonly waking?: Waking;
}

/** Answers a question. The first answer wins, and any other is refused `expired`. */
export function reply(options: ReplyOptions): Promise<Receipt> {
  const { agent, text, to, as, author, via = "command" } = options;
  return post(options, { type: "holder-reply", agent, text, to, as, author, via });
}

/** Messages an agent first, if its route allows that. */
export function send(options: SendOptions): Promise<Receipt> {
  const { agent, text, as, via = "command" } = options;
  return post(options, { type: "holder-send", agent, text, as, via });
}

async function post(
  options: RunOptions,
  command: CommandOf<"holder-reply" | "holder-send">,
): Promise<Receipt> {
  if (typeof command.text !== "string") throw refusal("usage", "`text` must be a string.");
  return withRecord(options, async (record) => {
    const { entries, state, store } = await submit(record, options.run, command);
    const message = entries.find((entry) => entry.type === "message");
    if (!message) throw refusal("internal-error", "The message was neither refused nor recorded.");
    const receipt = { ref: state.ref, id: message.answers ?? message.id, status: statusOf(state) };
    const waking = await wakeIfDue(record, store, state);
    return waking.outcome === "not-due" ? receipt : { ...receipt, waking };
  });
}
