import { setTimeout } from "node:timers/promises";
import {
  type KnownBlock,
  WebAPIPlatformError,
  WebAPIRateLimitedError,
  WebClient,
} from "@slack/web-api";
import { log } from "./log.ts";
import type { Settings } from "./settings.ts";

/** The fields that the bot reads, which an event and a channel's history share. */
export interface Message {
  readonly ts: string;
  readonly channel?: string;
  readonly thread_ts?: string;
  readonly subtype?: string;
  readonly user?: string;
  readonly bot_id?: string;
  readonly text?: string;
  readonly metadata?: { readonly event_payload?: { readonly key?: string } };
}

interface Content {
  readonly text: string;
  readonly blocks: KnownBlock[];
}

/** Slack's Web API, as far as the bot uses it. */
export class Slack {
  readonly #web: WebClient;
  /** The latest call to each method. The next waits for it, and so for its `Retry-After`. */
  readonly #latest = new Map<string, Promise<unknown>>();

  constructor({ botToken, apiUrl }: Settings) {
    // The SDK's own retries would repeat a post whose response was lost.
    this.#web = new WebClient(botToken, {
      slackApiUrl: apiUrl,
      retryConfig: { retries: 0 },
      rejectRateLimitedCalls: true,
      timeout: 30_000,
    });
  }

  async checkToken(): Promise<void> {
    await this.#call("auth.test", () => this.#web.auth.test());
  }

  /** Gives the new message's timestamp. */
  async post(
    channel: string,
    thread: string | undefined,
    key: string,
    content: Content,
  ): Promise<string> {
    const { ts } = await this.#call("chat.postMessage", () =>
      this.#web.chat.postMessage({
        channel,
        thread_ts: thread,
        ...content,
        mrkdwn: false,
        parse: "none",
        unfurl_links: false,
        unfurl_media: false,
        metadata: { event_type: "awf_post", event_payload: { key } },
      }),
    );
    if (!ts) throw new Error("Slack gave the post no timestamp.");
    return ts;
  }

  async replace(channel: string, ts: string, content: Content): Promise<void> {
    await this.#call("chat.update", () =>
      this.#web.chat.update({ channel, ts, ...content, parse: "none" }),
    );
  }

  /** All of a thread. One that was deleted is empty. */
  async replies(channel: string, ts: string): Promise<Message[]> {
    const query = { channel, ts, include_all_metadata: true };
    try {
      return await this.#list("conversations.replies", "messages", query);
    } catch (error) {
      if (slackCode(error) === "thread_not_found") return [];
      throw error;
    }
  }

  /** What is outside threads, from a time in milliseconds. */
  history(channel: string, since: number): Promise<Message[]> {
    const query = { channel, oldest: (since / 1000).toFixed(6), include_all_metadata: true };
    return this.#list("conversations.history", "messages", query);
  }

  /** Those that the bot has been invited to. */
  channels(): Promise<{ readonly id: string; readonly name: string }[]> {
    const query = { types: "public_channel,private_channel", exclude_archived: true };
    return this.#list("users.conversations", "channels", query);
  }

  /** Never rejects: an answer is worth more than its author's name. */
  async nameOf(id: string): Promise<string> {
    const asked = this.#call("users.info", () => this.#web.users.info({ user: id }));
    const user = (await asked.catch(() => undefined))?.user;
    return user?.profile?.display_name || user?.real_name || id;
  }

  async #list<Element>(method: string, field: string, query: object): Promise<Element[]> {
    const all: Element[] = [];
    let cursor: string | undefined;
    do {
      const page = await this.#call(method, () =>
        this.#web.apiCall(method, { ...query, cursor, limit: 200 }),
      );
      all.push(...(Reflect.get(page, field) ?? []));
      cursor = page.response_metadata?.next_cursor;
    } while (cursor);
    return all;
  }

  #call<Result>(method: string, call: () => Promise<Result>): Promise<Result> {
    const patiently = async () => {
      for (;;) {
        try {
          return await call();
        } catch (error) {
          if (!(error instanceof WebAPIRateLimitedError)) throw error;
          log(`Slack limits ${method}. Waiting ${error.retryAfter}s.`);
          await setTimeout(error.retryAfter * 1000);
        }
      }
    };
    const result = (this.#latest.get(method) ?? Promise.resolve()).then(patiently, patiently);
    this.#latest.set(method, result);
    return result;
  }
}

/** Slack's word for why it turned a call down, such as `not_in_channel`. */
export function slackCode(error: unknown): string | undefined {
  return error instanceof WebAPIPlatformError ? error.data.error : undefined;
}
