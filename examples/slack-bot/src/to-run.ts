import { emit, inbox, isRefusal, type Receipt, reply, send, type Waking, wake } from "@awf/client";
import type { Bot } from "./bot.ts";
import { say } from "./show-items.ts";
import { type Incoming, isBefore, questionIn, type Thread } from "./thread.ts";

/** What a person wrote, with the question that it answers if there is one. */
interface Words {
  readonly text: string;
  readonly to?: string;
}

/** Hands the run what someone wrote or pressed, once, and queues what they should be told. */
export async function deliver(bot: Bot, thread: Thread, next: Incoming): Promise<void> {
  const { allowedUsers } = bot.settings;
  const author = next.tried?.author ?? (await bot.slack.nameOf(next.user));
  let notice: string | undefined;
  if (allowedUsers?.includes(next.user) === false) {
    if (next.to || !thread.turnedAway.includes(next.user))
      notice = "You are not on the list of who may answer, so nothing from you is passed on.";
    thread.turnedAway.push(next.user);
  } else {
    notice = await handOver(bot, thread, next, author).catch((error) => {
      if (!isRefusal(error) || error.code === "unreachable") throw error;
      return `Not passed on (${error.code}): ${error.message}`;
    });
  }
  if (notice) say(thread, `For ${author}`, notice);
  thread.incoming.splice(thread.incoming.indexOf(next), 1);
  bot.state.save();
}

async function handOver({ state }: Bot, thread: Thread, next: Incoming, author: string) {
  const { ref, participant, agent } = thread;
  const run = { cwd: ".", run: ref };
  if (agent === undefined) return toCode(thread, next, author);
  const words = wordsOf(thread, next);
  if (typeof words === "string") return words;

  const accepted = (id: string) => {
    const question = questionIn(thread, words.to);
    if (question) question.answeredBy = next.user;
    else thread.sent.push(id);
  };
  // `send` takes no idempotency key, so a try is saved first, and the record settles a doubt.
  if (next.tried) {
    const id = await findInRecord(thread, words, next.tried);
    if (id !== undefined) {
      accepted(id);
      return wakingNotice(await wake(run));
    }
  } else {
    const after = (await inbox({ ...run, after: state.cursor })).at(-1)?.cursor ?? state.cursor;
    next.tried = { after, author };
    state.save();
  }

  const message = { ...run, as: participant, agent, ...words };
  try {
    const receipt = await (words.to ? reply({ ...message, author }) : send(message));
    accepted(receipt.id);
    return receiptNotice(receipt) ?? receipt.warning;
  } catch (refusal) {
    if (!isRefusal(refusal, "no-route")) throw refusal;
    // The agent only speaks on this route, but the workflow may listen.
    return toCode(thread, next, author).catch((error) => {
      throw isRefusal(error, "event") ? refusal : error;
    });
  }
}

/**
 * A message answers the question that the thread showed as open when it was written, so a late one
 * never lands on a newer question. Gives a notice if that could be several.
 */
function wordsOf(thread: Thread, { ts, user, text, to }: Incoming): Words | string {
  if (to) return { text, to };
  const [, id, rest = ""] = /^(\d+\.\d+):\s*(.*)$/s.exec(text) ?? [];
  if (questionIn(thread, id)) return { text: rest, to: id };
  const open = thread.questions
    .filter(({ shownAt }) => shownAt && isBefore(shownAt, ts))
    .filter(
      ({ closedAt, answeredBy }) => answeredBy !== user && (!closedAt || isBefore(ts, closedAt)),
    )
    .map((question) => question.id);
  if (open.length <= 1) return { text, to: open[0] };
  return `Not passed on: questions ${open.join(" and ")} are open. Start with "${open[0]}:" to say which you answer.`;
}

async function findInRecord(
  { ref, participant, agent }: Thread,
  { text, to }: Words,
  { after, author }: NonNullable<Incoming["tried"]>,
): Promise<string | undefined> {
  for (const item of await inbox({ cwd: ".", run: ref, as: participant, after })) {
    const found = to
      ? item.kind === "answered" && item.id === to && item.answer === text && item.author === author
      : item.kind === "message" && item.to === agent && item.text === text;
    if (found && "id" in item) return item.id;
  }
  return undefined;
}

async function toCode({ ref, participant, channel }: Thread, next: Incoming, author: string) {
  const { why, held } = await emit({
    cwd: ".",
    run: ref,
    event: `${participant}:reply`,
    data: { text: next.text, author },
    eventId: `slack:${channel}:${next.ts}`,
  });
  return held ? heldNotice(ref) : why;
}

function receiptNotice({ ref, status, waking }: Receipt): string | undefined {
  if (waking) return wakingNotice(waking);
  if (status === "running") return undefined;
  return `It is recorded, but ${ref} is ${status}, and goes on only with \`awf run --continue\`.`;
}

function heldNotice(ref: string): string {
  return `It is recorded, but ${ref} is held, and reads it once its operator lets it go on.`;
}

function wakingNotice(waking: Waking): string | undefined {
  if (waking.outcome !== "failed") return waking.held && heldNotice(waking.ref);
  return `It is recorded, but ${waking.ref} could not be woken: ${waking.why}`;
}
