import type { Bot } from "./bot.ts";
import { written } from "./listen.ts";
import { log, messageOf } from "./log.ts";
import { queueIncoming, type Thread } from "./thread.ts";
import { deliver } from "./to-run.ts";
import { findPost, post } from "./to-slack.ts";

const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 60_000;
/** A thread that waits for nothing is read again for so long after its attempt ended. */
const RECENT_MS = 24 * 3600_000;

/** Works through each thread's queues in order. A thread that is stuck holds up no other. */
export class Lanes {
  readonly #bot: Bot;
  readonly #busy = new WeakSet<Thread>();
  /** Threads in which something may have been written while the bot was not listening. */
  readonly #behind = new WeakSet<Thread>();

  constructor(bot: Bot) {
    this.#bot = bot;
  }

  /** Slack gives up on an event after a few tries, so each new connection reads the threads. */
  catchUp(): void {
    for (const thread of this.#bot.state.threads) {
      if (thread.channel !== undefined && isLive(thread)) this.#behind.add(thread);
    }
    this.wake();
  }

  wake(): void {
    for (const thread of this.#bot.state.threads) {
      const work = thread.incoming.length + thread.outgoing.length > 0 || this.#behind.has(thread);
      if (!work || this.#busy.has(thread)) continue;
      this.#busy.add(thread);
      void this.#drain(thread, FIRST_RETRY_MS);
    }
  }

  async #drain(thread: Thread, retryMs: number): Promise<void> {
    let wait = retryMs;
    try {
      while (this.#bot.state.threads.includes(thread) && (await this.#step(thread))) {
        wait = FIRST_RETRY_MS;
      }
      this.#busy.delete(thread);
      this.wake();
    } catch (error) {
      log(`${thread.ref}: ${messageOf(error)} Nothing is dropped; next try in ${wait / 1000}s.`);
      setTimeout(() => this.#drain(thread, Math.min(wait * 2, LAST_RETRY_MS)), wait);
    }
  }

  /** False when there is nothing to do. */
  async #step(thread: Thread): Promise<boolean> {
    const bot = this.#bot;
    const [outgoing] = thread.outgoing;
    // First, since what people wrote can be understood only by what they were shown.
    const opening = thread.ts === undefined;
    if (outgoing && (await findPost(bot, thread, outgoing))) {
      if (opening) this.#behind.add(thread);
      return true;
    }
    if (this.#behind.has(thread)) await this.#read(thread);
    const [incoming] = thread.incoming;
    if (incoming) await deliver(bot, thread, incoming);
    else if (outgoing) await post(bot, thread, outgoing);
    return Boolean(incoming ?? outgoing);
  }

  async #read(thread: Thread): Promise<void> {
    const { channel, ts } = thread;
    this.#behind.delete(thread);
    if (channel === undefined || ts === undefined) return;
    const messages = await this.#bot.slack.replies(channel, ts).catch((error) => {
      this.#behind.add(thread);
      throw error;
    });
    const missed = messages.flatMap((message) => written(message) ?? []);
    if (missed.filter((it) => queueIncoming(thread, it)).length > 0) this.#bot.state.save();
  }
}

function isLive({ ended, questions, outgoing }: Thread): boolean {
  if (!ended || ended.outcome === "parked" || outgoing.length > 0) return true;
  return questions.some((it) => !it.closedAt) || Date.now() - Date.parse(ended.at) < RECENT_MS;
}
