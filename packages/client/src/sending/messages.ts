import { type CommandOf, type RunStatus, statusOf, type Via } from "@awf/core";
import { noRoomWarning } from "@awf/core/internal";
import type { RecordHandle } from "../record/record.ts";
import type { RunOptions } from "../record/run-lookup.ts";
import { submit } from "../record/submit.ts";
import { refusal } from "../refusal-error.ts";
import { type Waking, wakeIfDue } from "../wake.ts";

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
  /** For the sender to read. Present when the message leaves its route no room for an answer. */
  readonly warning?: string;
}

export function sendReply(record: RecordHandle, options: ReplyOptions): Promise<Receipt> {
  const { agent, text, to, as, author, via = "command" } = options;
  return post(record, options.run, { type: "holder-reply", agent, text, to, as, author, via });
}

export function sendMessage(record: RecordHandle, options: SendOptions): Promise<Receipt> {
  const { agent, text, as, via = "command" } = options;
  return post(record, options.run, { type: "holder-send", agent, text, as, via });
}

async function post(
  record: RecordHandle,
  run: string,
  command: CommandOf<"holder-reply" | "holder-send">,
): Promise<Receipt> {
  if (typeof command.text !== "string") throw refusal("usage", "`text` must be a string.");
  const { entries, state, store } = await submit(record, run, command);
  const message = entries.find((entry) => entry.type === "message");
  if (!message) throw refusal("internal-error", "The message was neither refused nor recorded.");
  const warning = noRoomWarning(state, message);
  const receipt = {
    ref: state.ref,
    id: message.answers ?? message.id,
    status: statusOf(state),
    ...(warning !== undefined && { warning }),
  };
  const waking = await wakeIfDue(record, store, state);
  return waking.outcome === "not-due" ? receipt : { ...receipt, waking };
}
