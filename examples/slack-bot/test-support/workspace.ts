import { readFileSync } from "node:fs";
import { problemOf, type SlackMessage } from "./slack-message.ts";

export const BOT_TOKEN = "xoxb-stand-in";
export const APP_TOKEN = "xapp-stand-in";

/** Member ids. Each one's display name is the rest of it in lower case: `oncall`, and so on. */
export const ONCALL = "UONCALL";
export const LEAD = "ULEAD";
export const GUEST = "UGUEST";

/** What each method needs in a public channel, checked against the manifest that ships. */
const SCOPES: Record<string, string> = {
  "chat.postMessage": "chat:write",
  "chat.update": "chat:write",
  "conversations.history": "channels:history",
  "conversations.replies": "channels:history",
  "users.conversations": "channels:read",
  "users.info": "users:read",
};
const manifest = JSON.parse(readFileSync(new URL("../manifest.json", import.meta.url), "utf8"));
/** Slack may give fewer than were asked for, and a small page keeps the bot honest. */
const PAGE = 5;

type Args = Record<string, string | undefined>;

/** The stand-in's channels and messages, and the Web API's methods on them. */
export class Workspace {
  readonly messages: SlackMessage[] = [];
  /** The channels that the bot is in. */
  readonly channels = [{ id: "CINCIDENTS", name: "incidents" }];
  readonly #onEvent: (event: object) => void;
  #microseconds = 0;

  constructor(onEvent: (event: object) => void) {
    this.#onEvent = onEvent;
  }

  nextTs(): string {
    this.#microseconds = Math.max(this.#microseconds + 1, Date.now() * 1000);
    return String(this.#microseconds).replace(/\d{6}$/, ".$&");
  }

  add(fields: Omit<SlackMessage, "ts">): SlackMessage {
    const message = { ...fields, ts: this.nextTs() };
    this.messages.push(message);
    this.#onEvent(message);
    return message;
  }

  call(method: string, args: Args): object {
    if (method === "auth.test") return { user_id: "UBOT", bot_id: "BBOT" };
    if (!SCOPES[method]) return { error: "unknown_method" };
    if (!manifest.oauth_config.scopes.bot.includes(SCOPES[method]))
      return { error: "missing_scope" };
    if (method === "users.conversations") return page("channels", this.channels, args);
    if (method === "users.info")
      return { user: { profile: { display_name: args.user?.slice(1).toLowerCase() } } };

    const channel = this.channels.find(({ id }) => id === args.channel)?.id;
    if (!channel) return { error: "channel_not_found" };
    if (method.startsWith("chat.")) return this.#write(method, channel, args);

    const { ts, oldest = "0", include_all_metadata } = args;
    const here = this.messages
      .filter((message) => message.channel === channel && Number(message.ts) > Number(oldest))
      .map((it) => ({ ...it, channel: undefined }))
      .map((it) => (include_all_metadata === "true" ? it : { ...it, metadata: undefined }));
    if (method === "conversations.history")
      return page("messages", here.filter(({ thread_ts }) => !thread_ts).reverse(), args);
    const thread = here.filter((message) => message.ts === ts || message.thread_ts === ts);
    return thread.length > 0 ? page("messages", thread, args) : { error: "thread_not_found" };
  }

  #write(method: string, channel: string, args: Args): object {
    const content = { text: args.text ?? "", blocks: JSON.parse(args.blocks ?? "[]") };
    const error = problemOf(content);
    if (error) return { error };
    if (method === "chat.postMessage") {
      const metadata = args.metadata && JSON.parse(args.metadata);
      const from = { user: "UBOT", bot_id: "BBOT" };
      const { ts } = this.add({
        channel,
        thread_ts: args.thread_ts,
        ...from,
        ...content,
        metadata,
      });
      return { channel, ts };
    }
    const previous = this.messages.find(({ ts }) => ts === args.ts);
    if (!previous) return { error: "message_not_found" };
    const message = { ...previous, ...content };
    this.messages[this.messages.indexOf(previous)] = message;
    this.#onEvent({ subtype: "message_changed", channel, ts: this.nextTs(), message });
    return { channel, ts: message.ts };
  }
}

function page(field: string, all: readonly object[], { cursor }: Args): object {
  const end = Number(cursor ?? 0) + PAGE;
  const next_cursor = end < all.length ? String(end) : "";
  return { [field]: all.slice(end - PAGE, end), response_metadata: { next_cursor } };
}
