import type { Bot } from "./bot.ts";
import { contentOf } from "./cards.ts";
import { slackCode } from "./slack.ts";
import { type Outgoing, questionIn, type Thread } from "./thread.ts";

/** How far this machine's clock may be ahead of Slack's. */
const CLOCK_SKEW_MS = 3600_000;
/** A message that has been deleted, or that the workspace's rules no longer let anyone edit. */
const PAST_EDITING = ["message_not_found", "cant_update_message", "edit_window_closed"];

/** Takes `next` off the thread's queue if an earlier try reached Slack. */
export async function findPost(
  { slack, state }: Bot,
  thread: Thread,
  next: Outgoing,
): Promise<boolean> {
  const { channel, ts } = thread;
  if (channel === undefined || next.triedAt === undefined) return false;
  const messages = await (ts === undefined
    ? slack.history(channel, next.triedAt - CLOCK_SKEW_MS)
    : slack.replies(channel, ts));
  const found = messages.find(({ metadata }) => metadata?.event_payload?.key === next.key);
  if (!found) return false;
  posted(thread, next, found.ts);
  state.save();
  return true;
}

/** Slack takes no idempotency key, so the try is saved first, and `findPost` settles a doubt. */
export async function post(bot: Bot, thread: Thread, next: Outgoing): Promise<void> {
  const { slack, state } = bot;
  const channel = thread.channel ?? (await channelFor(bot, thread));
  const content = contentOf(next.card);

  if (next.replaces) {
    const ts = questionIn(thread, next.replaces)?.shownAt ?? "";
    await slack.replace(channel, ts, content).catch((error) => {
      if (!PAST_EDITING.includes(slackCode(error) ?? "")) throw error;
    });
    thread.outgoing.shift();
  } else {
    if (next.triedAt === undefined) {
      thread.channel = channel;
      next.triedAt = Date.now();
      state.save();
    }
    const ts = await slack.post(channel, thread.ts, next.key, content).catch((error) => {
      // Blocks that Slack will never take must not hold up the thread. The text says the same.
      if (!/^(invalid_blocks|msg_blocks_too_long)/.test(slackCode(error) ?? "")) throw error;
      return slack.post(channel, thread.ts, next.key, { ...content, blocks: [] });
    });
    posted(thread, next, ts);
  }
  state.save();
}

function posted(thread: Thread, { asks, closes }: Outgoing, ts: string): void {
  thread.outgoing.shift();
  thread.ts ??= ts;
  const question = questionIn(thread, asks ?? closes);
  if (question) question[asks ? "shownAt" : "closedAt"] ??= ts;
}

/** Never another channel than the one asked for, which may be private for a reason. */
async function channelFor({ slack, settings }: Bot, { label }: Thread): Promise<string> {
  const wanted = (label ?? settings.channel)?.replace(/^#/, "");
  const joined = await slack.channels();
  const [channel, another] = joined.filter(
    ({ id, name }) => wanted === undefined || wanted === id || wanted.toLowerCase() === name,
  );
  if (channel && !another) return channel.id;
  throw new Error(
    another
      ? "No participant's labels name a channel for this thread, and the bot is in several. Set SLACK_CHANNEL."
      : `The bot is not in ${wanted ? `#${wanted}` : "any channel"}. Add it there with /invite.`,
  );
}
