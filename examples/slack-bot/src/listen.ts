import { SocketModeClient } from "@slack/socket-mode";
import type { Bot } from "./bot.ts";
import { CONFIRM } from "./cards.ts";
import { log, messageOf } from "./log.ts";
import type { Message } from "./slack.ts";
import { answerCommand, type SlashCommand } from "./slash-command.ts";
import { typed } from "./text.ts";
import { type Incoming, questionIn, queueIncoming, type Thread } from "./thread.ts";

/** What works through the queues that this fills. */
interface Lanes {
  catchUp(): void;
  wake(): void;
}

interface Envelope {
  readonly ack: () => Promise<void>;
  readonly body?: {
    readonly event?: Message & { readonly type: string };
    readonly user?: { readonly id: string };
    readonly channel?: { readonly id: string };
    readonly message?: Message;
    readonly actions?: readonly { readonly value?: string; readonly action_ts: string }[];
  };
}

/** Subtypes that are still a person writing. The rest are edits, deletions, joins and the like. */
const WRITTEN = [undefined, "thread_broadcast", "file_share"];

/** Resolves once connected. What arrives is on disk before Slack is told that it has. */
export async function listen({ settings, state }: Bot, lanes: Lanes): Promise<void> {
  const socket = new SocketModeClient({
    appToken: settings.appToken,
    clientOptions: { slackApiUrl: settings.apiUrl },
  });
  socket.on("connected", () => lanes.catchUp());
  socket.on("slack_event", ({ body = {}, ack }: Envelope) => {
    const { event, message = event } = body;
    const channel = event?.channel ?? body.channel?.id;
    const thread = state.threads.find(
      (it) => it.ts !== undefined && it.ts === message?.thread_ts && it.channel === channel,
    );
    const incoming = thread && (event?.type === "message" ? written(event) : pressed(thread, body));
    if (incoming && queueIncoming(thread, incoming)) state.save();
    ack().catch((error) => log(`Slack was not acknowledged, and may resend: ${messageOf(error)}`));
    lanes.wake();
  });
  // The listener above has acknowledged it, which Slack wants within three seconds.
  socket.on("slash_commands", ({ body }: { readonly body: SlashCommand }) => {
    answerCommand(settings, body).catch((error) => log(`/awf got no answer: ${messageOf(error)}`));
  });
  await socket.start();
}

/** Nothing for what any bot posted, this one included. */
export function written({ ts, user, bot_id, subtype, text = "" }: Message): Incoming | undefined {
  return user && !bot_id && WRITTEN.includes(subtype) ? { ts, user, text: typed(text) } : undefined;
}

function pressed(thread: Thread, { user, actions }: NonNullable<Envelope["body"]>) {
  const [action] = actions ?? [];
  const [to, index] = action?.value?.split(" ") ?? [];
  const question = questionIn(thread, to);
  // An answer that equals the assumption confirms it.
  const text = index === CONFIRM ? question?.assume : question?.options[Number(index)];
  if (!user || !action || text === undefined) return undefined;
  return { ts: action.action_ts, user: user.id, text, to };
}
