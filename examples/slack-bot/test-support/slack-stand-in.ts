import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { type WebSocket, WebSocketServer } from "ws";
import { buttonsOf, problemOf, type SlackMessage, shownText } from "./slack-message.ts";
import { APP_TOKEN, BOT_TOKEN, Workspace } from "./workspace.ts";

export interface Call {
  readonly method: string;
  readonly args: Record<string, string>;
  readonly at: number;
}

/**
 * `drop` does what was asked and then cuts the connection. A function is called at that same moment,
 * before the cut. `error` and `retryAfter` do nothing but refuse.
 */
export type Fault = "drop" | (() => unknown) | { error: string } | { retryAfter: number };

/** Call it inside a test. Slack's Web API and Socket Mode on loopback, with people to act as. */
export async function startSlack(): Promise<SlackStandIn> {
  const slack = new SlackStandIn();
  await once(slack.server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => slack.close());
  return slack;
}

export class SlackStandIn {
  readonly server = createServer((request, response) => {
    this.#serve(request, response).catch(() => response.destroy());
  });
  readonly workspace = new Workspace((message) => this.#announce(message));
  readonly calls: Call[] = [];
  /** The ids of the envelopes that no connection has acknowledged. */
  readonly unacknowledged = new Set<string>();
  readonly #sockets = new WebSocketServer({ server: this.server });
  readonly #faults: { method: string; containing: string; fault: Fault }[] = [];
  readonly #events: object[] = [];
  readonly #responders: ((message: SlackMessage) => void)[] = [];
  #socket: WebSocket | undefined;

  constructor() {
    this.#sockets.on("connection", (socket) => {
      this.#socket = socket;
      socket.on("error", () => socket.terminate());
      socket.on("message", (data) => this.unacknowledged.delete(JSON.parse(`${data}`).envelope_id));
      socket.send(JSON.stringify({ type: "hello", num_connections: this.#sockets.clients.size }));
    });
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/api/`;
  }

  /** What a reader sees of each of the bot's messages, oldest first. */
  get posts(): string[] {
    return this.workspace.messages.filter(({ bot_id }) => bot_id).map(shownText);
  }

  /** Waits for the first of the bot's messages that shows `wanted`. */
  async posted(wanted: string): Promise<SlackMessage> {
    for (const deadline = Date.now() + 60_000; Date.now() < deadline; ) {
      const found = this.workspace.messages.find(
        (message) => message.bot_id && shownText(message).includes(wanted),
      );
      if (found) return found;
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    throw new Error(`The bot never posted "${wanted}", only:\n${this.posts.join("\n---\n")}`);
  }

  /** Writes, in Slack's markup, in the thread of `message`. With no bot connected, no event is sent. */
  say(user: string, message: SlackMessage, markup: string): SlackMessage {
    const { channel, thread_ts = message.ts } = message;
    return this.workspace.add({ channel, thread_ts, user, text: markup });
  }

  /** Presses a button of `message` as it was when `posted` gave it, like a screen that lags. */
  press(user: string, message: SlackMessage, label: string): void {
    const button = buttonsOf(message).find(({ text }) => text.text === label);
    if (!button) throw new Error(`There is no button "${label}" on: ${shownText(message)}`);
    const { channel, ts, thread_ts } = message;
    this.#send("interactive", {
      type: "block_actions",
      user: { id: user },
      channel: { id: channel },
      container: { type: "message", message_ts: ts, channel_id: channel, thread_ts },
      message: { ...message, channel: undefined },
      actions: [{ ...button, action_ts: this.workspace.nextTs() }],
    });
  }

  /** Types `/awf` and `text`. Gives what the bot's first response shows, which must be private. */
  async command(user: string, text: string): Promise<string> {
    const response = await new Promise<SlackMessage>((resolve) => {
      const response_url = `${this.url}respond/${this.#responders.push(resolve) - 1}`;
      this.#send("slash_commands", { command: "/awf", user_id: user, text, response_url });
    });
    const isPublic = Reflect.get(response, "response_type") !== "ephemeral";
    const problem = isPublic ? "the whole channel sees it" : problemOf(response);
    if (problem) throw new Error(`The response to /awf ${text} is wrong: ${problem}`);
    return shownText(response);
  }

  /** Sends every event so far again, each in a new envelope. */
  redeliver(): void {
    for (const payload of this.#events) this.#send("events_api", payload, 1);
  }

  /** Applies once, to the next call of `method` whose text has `containing` in it. */
  failNext(method: string, fault: Fault, containing = ""): void {
    this.#faults.push({ method, containing, fault });
  }

  async close(): Promise<void> {
    for (const socket of this.#sockets.clients) socket.terminate();
    this.server.closeAllConnections();
    await new Promise((closed) => this.server.close(closed));
  }

  #announce(message: object): void {
    const event = { type: "message", channel_type: "channel", ...message };
    const payload = { type: "event_callback", event_id: `Ev${this.#events.length}`, event };
    this.#events.push(payload);
    this.#send("events_api", payload);
  }

  #send(type: string, payload: object, retry_attempt = 0): void {
    const socket = this.#socket;
    if (!socket || socket.readyState !== socket.OPEN) return;
    const envelope_id = crypto.randomUUID();
    this.unacknowledged.add(envelope_id);
    socket.send(JSON.stringify({ envelope_id, type, payload, retry_attempt }));
  }

  async #serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const method = request.url?.replace("/api/", "") ?? "";
    const body = await text(request);
    if (method.startsWith("respond/")) {
      this.#responders[Number(method.slice("respond/".length))]?.(JSON.parse(body));
      return void response.end("ok");
    }
    const args = Object.fromEntries(new URLSearchParams(body));
    this.calls.push({ method, args, at: performance.now() });
    const respond = (body: object, status = 200, headers = {}) => {
      response.writeHead(status, { "content-type": "application/json", ...headers });
      response.end(JSON.stringify({ ok: !("error" in body), ...body }));
    };

    const opens = method === "apps.connections.open";
    if (request.headers.authorization !== `Bearer ${opens ? APP_TOKEN : BOT_TOKEN}`)
      return respond({ error: "invalid_auth" });
    if (opens) return respond({ url: this.url.replace("http", "ws") });

    const index = this.#faults.findIndex(
      (it) => it.method === method && (args.text ?? "").includes(it.containing),
    );
    const fault = index < 0 ? undefined : this.#faults.splice(index, 1)[0]?.fault;
    if (typeof fault === "object") {
      if ("error" in fault) return respond(fault);
      return respond({ error: "ratelimited" }, 429, { "retry-after": fault.retryAfter });
    }
    const result = this.workspace.call(method, args);
    if (!fault) return respond(result);
    if (fault !== "drop") await fault();
    response.destroy();
  }
}
