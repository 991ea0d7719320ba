import {
  emit,
  inbox,
  isRefusal,
  type Receipt,
  type ReplyOrConfirmOptions,
  reply,
  send,
  type Waking,
  wake,
} from "@awf/client";
import type { Bot } from "./bot.ts";
import { type Incoming, idOf, isBefore, questionIn, say, type Thread } from "./thread.ts";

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

async function handOver(bot: Bot, thread: Thread, next: Incoming, author: string) {
  const { ref, participant, agent } = thread;
  if (participant === undefined) return "Not passed on: nothing in the run reads this thread.";
  const words = wordsOf(thread, next);
  if (typeof words === "string") return words;
  const { text, to } = words;
  if (to !== undefined) {
    // A request is answered in the name of the participant who was asked.
    const asked = { run: ref, as: participant, agent: agent ?? participant };
    const notice = await answer(bot, next, { ...asked, to, text, author });
    const question = questionIn(thread, to);
    if (question) question.answeredBy = next.user;
    return notice;
  }
  if (agent === undefined) {
    const early = `No request was open when you wrote this, so it counts as ${participant}'s next reply.`;
    return (
      (await toCode(thread, next, author)) ?? (thread.questions.length > 0 ? early : undefined)
    );
  }

  const messageId = idOf(thread, next.ts);
  try {
    return receiptNotice(
      await send({ cwd: ".", run: ref, as: participant, agent, text, author, messageId }),
    );
  } catch (refusal) {
    if (!isRefusal(refusal, "no-route")) throw refusal;
    // The agent only speaks on this route, but the workflow may listen.
    return toCode(thread, next, author).catch((error) => {
      throw isRefusal(error, "event") ? refusal : error;
    });
  }
}

/**
 * A second try would be refused as if another holder had been quicker. So the try is saved first,
 * and the record says whose answer won.
 */
async function answer(
  { state }: Bot,
  next: Incoming,
  given: ReplyOrConfirmOptions & { author: string },
) {
  const { run, to, text, author } = given;
  const since = (after?: string) => inbox({ cwd: ".", run, after });
  if (next.tried) {
    const won = (await since(next.tried.after)).some(
      (it) => it.kind === "answered" && it.id === to && it.answer === text && it.author === author,
    );
    if (won) return wakingNotice(await wake({ cwd: ".", run }));
  } else {
    const { cursor } = state;
    next.tried = { after: (await since(cursor)).at(-1)?.cursor ?? cursor, author };
    state.save();
  }
  return receiptNotice(await reply({ cwd: ".", ...given }));
}

/**
 * A message answers the question that the thread showed as open when it was written, so a late one
 * never lands on a newer question. Gives a notice if that could be several.
 */
function wordsOf(thread: Thread, { ts, user, text, to }: Incoming): Words | string {
  if (to) return { text, to };
  const [, id, rest = ""] = /^(\d+\.r?\d+):\s*(.*)$/s.exec(text) ?? [];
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

async function toCode(thread: Thread, next: Incoming, author: string) {
  const { ref, participant } = thread;
  const { why, held } = await emit({
    cwd: ".",
    run: ref,
    event: `${participant}:reply`,
    data: { text: next.text, author },
    eventId: idOf(thread, next.ts),
  });
  return held ? heldNotice(ref) : why;
}

function receiptNotice(receipt: Receipt): string | undefined {
  const { ref, status, waking, warning, duplicate } = receipt;
  if (waking) return wakingNotice(waking) ?? warning;
  // After a crash, the run may have read the first try and ended.
  if (status === "running" || duplicate) return warning;
  return `It is recorded, but ${ref} is ${status}. \`awf report ${ref}\` says how it goes on.`;
}

function heldNotice(ref: string): string {
  return `It is recorded, but ${ref} is held, and reads it once its operator lets it go on.`;
}

function wakingNotice(waking: Waking): string | undefined {
  if (waking.outcome !== "failed") return waking.held && heldNotice(waking.ref);
  return `It is recorded, but ${waking.ref} could not be woken: ${waking.why}`;
}
