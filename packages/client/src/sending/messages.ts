import {
  type Entry,
  type EntryOf,
  type Message,
  type RunState,
  type RunStatus,
  type Store,
  statusOf,
  type Via,
} from "@awf/core";
import {
  endedBadly,
  noRoomWarning,
  replyData,
  replyEventOf,
  unreadBehindQuestions,
} from "@awf/core/internal";
import { anyShell, relocatedContinueStep } from "../next-steps/of-run.ts";
import { logsStep, type NextStep } from "../next-steps/steps.ts";
import type { RecordHandle } from "../record/record.ts";
import type { RunOptions } from "../record/run-lookup.ts";
import { submit } from "../record/submit.ts";
import { refusal } from "../refusal-error.ts";
import { type Waking, wakeIfDue } from "../wake.ts";
import { recordedSchemaProblem } from "./event-schema.ts";

/** The longest `messageId` or `author`. The record keeps both permanently. */
const MOST_CHARACTERS = 1000;

/** The options that `send` and `reply` share. */
interface MessageOptions extends RunOptions {
  /** The key of the agent to write to. */
  readonly agent: string;
  /** The message, of up to 16 KiB. */
  readonly text: string;
  /** The participant to write as. Needed if the run has more than one. */
  readonly as?: string;
  /** The name of whoever wrote the message, for the record. At most 1,000 characters. */
  readonly author?: string;
  /** How the message came, for the record. Default: `command`. */
  readonly via?: Via;
}

/** The options of `send`. */
export interface SendOptions extends MessageOptions {
  /**
   * Your own id for the message, which makes it safe to send twice: the second is a `duplicate`.
   */
  readonly messageId?: string;
}

/** The options of `reply`. Give either `text` or `confirm`. */
export interface ReplyOrConfirmOptions extends Omit<MessageOptions, "text"> {
  /** The answer, of up to 16 KiB. Needed unless you give `confirm`. */
  readonly text?: string;
  /** Agrees with the assumption that the agent stated, in place of `text`. */
  readonly confirm?: boolean;
  /** The key of the agent that asked. For a request, the key of the participant who was asked. */
  readonly agent: string;
  /** The id of the question or the request. Needed when the agent has several open. */
  readonly to?: string;
}

/** The options of a `reply` that has text. */
export interface ReplyOptions extends ReplyOrConfirmOptions {
  /** The answer, of up to 16 KiB. */
  readonly text: string;
}

/** The result of `reply` or `send`. It means that the message is on disk. */
export interface Receipt {
  /** The run's name, `{workflow}/{id}`. */
  readonly ref: string;
  /** From `reply`, the id of the question or request. From `send`, the id of the new message. */
  readonly id: string;
  /** The run's status when the message was recorded. */
  readonly status: RunStatus;
  /**
   * How the wake went, if the message made the run due. A run that is neither `running` nor woken
   * reads the message when you continue it.
   */
  readonly waking?: Waking;
  /** The command that continues the run, if the run did not go on by itself and is not held. */
  readonly next?: NextStep;
  /**
   * Something to tell the sender: the route has no room for an answer, or the request's wait had
   * already ended.
   */
  readonly warning?: string;
  /** The run already had this `messageId`, so nothing was added. `id` is the first message's. */
  readonly duplicate?: true;
  /**
   * The id of an open question. The agent reads this message only once that question is answered.
   */
  readonly behind?: string;
  /** Whether the reply confirmed or overruled an assumption that the agent had gone on with. */
  readonly assumption?: "confirmed" | "overruled";
  /** If the reply overruled: the git ref that keeps the old work, once the run has undone it. */
  readonly savedAt?: string;
}

export async function sendReply(
  record: RecordHandle,
  options: ReplyOrConfirmOptions,
): Promise<Receipt> {
  const { run, agent, text, to, as, author, via = "command" } = checked(withText(options));
  const confirm = options.confirm || undefined;
  const command = { type: "holder-reply", agent, text, confirm, to, as, author, via } as const;
  let until = Infinity;
  const { entries, state, store } = await submit(record, run, command, async (before) => {
    until = before.requests.get(agent)?.until ?? until;
    if (!confirm) await refuseMisfit(before, { ...options, text });
  });
  const answered = entries.find((entry) => entry.type === "request-ended");
  if (!answered) return receiptFor(record, store, state, aboutMessage(state, entries));
  const late = `The wait for ${agent} ran out before this reply. The workflow gets the reply only if it waits for ${agent} again: see \`${logsStep(state.ref, anyShell(record).place).command}\`.`;
  return receiptFor(record, store, state, {
    id: answered.id,
    ...(until <= answered.at && { warning: late }),
  });
}

export async function sendMessage(record: RecordHandle, options: SendOptions): Promise<Receipt> {
  const { run, agent, text, as, author, messageId, via = "command" } = checked(options);
  const command = { type: "holder-send", agent, text, as, author, messageId, via } as const;
  const { entries, state, store, refusal: duplicate } = await submit(record, run, command);
  if (!duplicate) return receiptFor(record, store, state, aboutMessage(state, entries));
  const first = (await store.read(state.ref, 0)).filter(
    (entry): entry is EntryOf<"message"> =>
      entry.type === "message" && entry.messageId === messageId,
  );
  const isSame = ({ from, to, text: sent }: Message) =>
    to === agent && sent === text && from === (as ?? from);
  if (!first.every(isSame)) {
    throw refusal(
      "usage",
      `${state.ref} already has another message with the id ${messageId}, so this one was not sent. Give it a new id.`,
    );
  }
  // This wakes the run too, since the first sender may have died before it could.
  return receiptFor(record, store, state, { ...aboutMessage(state, first), duplicate: true });
}

function withText({
  confirm = false,
  ...options
}: ReplyOrConfirmOptions): MessageOptions & ReplyOrConfirmOptions {
  const { text } = options;
  if (typeof confirm !== "boolean") throw refusal("usage", "`confirm` must be true or false.");
  if (confirm && text !== undefined)
    throw refusal("usage", "Give `text` or `confirm`, not both: a confirmation has no text.");
  if (confirm) return { ...options, text: "" };
  if (text === undefined) throw refusal("usage", "`text` must be a string.");
  return { ...options, text };
}

function checked<Options extends SendOptions>(options: Options): Options {
  if (typeof options.text !== "string") throw refusal("usage", "`text` must be a string.");
  for (const name of ["author", "messageId"] as const) {
    const { [name]: value = "" } = options;
    if (typeof value !== "string" || value.length > MOST_CHARACTERS)
      throw refusal(
        "usage",
        `\`${name}\` must be a string of at most ${MOST_CHARACTERS} characters.`,
      );
  }
  if (options.messageId === "") throw refusal("usage", "`messageId` must not be empty.");
  return options;
}

/**
 * Refuses a reply that does not fit the workflow's own schema for it, since the run would skip it.
 */
async function refuseMisfit(
  state: RunState,
  { agent, text, author }: MessageOptions,
): Promise<void> {
  if (!state.requests.has(agent) || !state.start) return;
  const event = replyEventOf(agent);
  const problem = await recordedSchemaProblem(state.start.launch, event, replyData(text, author));
  if (problem)
    throw refusal("event", `${problem}\nA reply is only text. Send other data with \`awf emit\`.`);
}

type About = Omit<Receipt, "ref" | "status" | "waking">;

function aboutMessage(state: RunState, entries: readonly Entry[]): About {
  const message = entries.find((entry) => entry.type === "message");
  if (!message) throw refusal("internal-error", "The message was neither refused nor recorded.");
  const warning = noRoomWarning(state, message);
  const behind = unreadBehindQuestions(state).find(({ id }) => id === message.id)?.behind;
  return {
    id: message.answers ?? message.id,
    ...(warning !== undefined && { warning }),
    ...(behind !== undefined && { behind }),
    ...verdictOn(message.answers, entries),
  };
}

function verdictOn(
  id: string | undefined,
  entries: readonly Entry[],
): Pick<About, "assumption" | "savedAt"> {
  const ended = entries.filter((it) => it.type === "assumption-ended").find((it) => it.id === id);
  if (!ended) return {};
  if (ended.end.kind !== "overruled") return { assumption: "confirmed" };
  return { assumption: "overruled", ...(ended.ref !== undefined && { savedAt: ended.ref }) };
}

async function receiptFor(
  record: RecordHandle,
  store: Store,
  state: RunState,
  about: About,
): Promise<Receipt> {
  const receipt = { ref: state.ref, status: statusOf(state), ...about };
  const waking = await wakeIfDue(record, store, state);
  // The run may have read the first copy of a duplicate, and parked or ended since.
  const mayHaveRead = about.duplicate && !endedBadly(state);
  // In a shared record, a run that is due is woken from elsewhere.
  const isStuck =
    waking.outcome === "not-due"
      ? state.ending !== undefined && !mayHaveRead
      : waking.outcome === "failed" && record.checkout === undefined;
  return {
    ...receipt,
    ...(waking.outcome !== "not-due" && { waking }),
    ...(isStuck && !waking.held && { next: relocatedContinueStep(record, state) }),
  };
}
