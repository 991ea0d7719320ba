import {
  type Clock,
  type Duration,
  type Entry,
  type HolderRefusalCode,
  type InboxItem,
  inboxItemOf,
  messageOf,
  type OutsideCommand,
  parseDuration,
  type RunRecord,
} from "@awf/core";
import { replyData, replyEventOf } from "@awf/core/internal";
import { type Refused, refused } from "./scripts/refusal.ts";
import type { RunningScript, RunningScripts } from "./scripts/running-scripts.ts";
import type { EventSender } from "./test-events.ts";

/** Makes a participant act later. */
export interface Delay {
  /** How long to wait on the simulated clock, such as `"3h"`. Default: act at once. */
  readonly after?: Duration;
}

/** What became of a participant's reply or message. */
export type HolderResult =
  | {
      /** The run accepted it. */
      readonly kind: "sent";
    }
  | Refused<HolderRefusalCode>;

/** What a script in `participants` is called with. Test `kind` to tell which. */
export type ParticipantEvent =
  | {
      /** An agent has written to the participant. */
      readonly kind: "message";
      /** The message's id. */
      readonly id: string;
      /** The key of the agent that wrote. */
      readonly from: string;
      /** The message. */
      readonly text: string;
      /** Whether the agent waits for a reply. */
      readonly asks: boolean;
      /** The answers that the agent suggests, if any. */
      readonly options: readonly string[];
      /** What the agent goes on with if nobody answers in time. */
      readonly assume?: string;
      /** Answers the question. */
      reply(text: string, delay?: Delay): Promise<HolderResult>;
      /** Agrees with the agent's assumption. */
      confirm(delay?: Delay): Promise<HolderResult>;
      /** Writes to any agent that the participant has a route to. */
      send(agent: string, text: string, delay?: Delay): Promise<HolderResult>;
    }
  | {
      /** A route between the participant and an agent has opened. */
      readonly kind: "route";
      /** The key of the agent at the other end. */
      readonly agent: string;
      /** Who may write first. */
      readonly direction: "both" | "to-participant" | "from-participant";
      /** The route's `purpose`. */
      readonly purpose: string;
      /** Writes to the route's agent. */
      send(text: string, delay?: Delay): Promise<HolderResult>;
    }
  | {
      /** The workflow's code has called `participant.post`. */
      readonly kind: "post";
      /** The post's id. */
      readonly id: string;
      /** The text that was posted. */
      readonly text: string;
      /** Sends the event `{key}:reply`, which the workflow must declare. */
      reply(
        text: string,
        options?: Delay & {
          /** The reply's `author`. */
          readonly author?: string;
        },
      ): Promise<HolderResult>;
    };

/** The function that plays each participant, by the participant's key. */
export type ParticipantScripts = Readonly<Record<string, (event: ParticipantEvent) => unknown>>;

export interface ParticipantDeps {
  readonly scripts: ParticipantScripts;
  /**
   * Separate from the attempt's view of the run, as a real holder's in another process would be.
   */
  readonly record: RunRecord;
  readonly clock: Clock;
  readonly running: RunningScripts;
  readonly events: EventSender;
  onFault(error: Error): void;
}

/** Shows `entry` to the script of the participant that it concerns, if any. */
export async function playParticipant(deps: ParticipantDeps, entry: Entry): Promise<void> {
  const item = inboxItemOf(deps.record.state.ref, entry);
  if (!item || !("participant" in item) || !Object.hasOwn(deps.scripts, item.participant)) return;
  const script = deps.running.start();
  try {
    const event = eventOf(deps, script, item);
    if (event) await deps.scripts[item.participant]?.(event);
  } catch (cause) {
    const fault = `${item.participant}, on a ${item.kind} event: ${messageOf(cause)}`;
    deps.onFault(new Error(fault, { cause }));
  } finally {
    script.end();
  }
}

function eventOf(
  { record, clock, events, onFault }: ParticipantDeps,
  script: RunningScript,
  item: InboxItem & { readonly participant: string },
): ParticipantEvent | undefined {
  const act = ({ after }: Delay, action: () => Promise<HolderResult>): Promise<HolderResult> => {
    if (after === undefined) return script.waitFor(action());
    const time = clock.now() + parseDuration(after, "`after`");
    return script.waitFor(new Promise<void>((resolve) => clock.at(time, resolve)).then(action));
  };
  const submit = (command: OutsideCommand, delay: Delay = {}): Promise<HolderResult> =>
    act(delay, async () => {
      const { refusal } = await record.submit(command);
      return refusal ? refused(refusal.code as HolderRefusalCode, refusal.error) : { kind: "sent" };
    });
  const speaker = { as: item.participant, via: "test" } as const;
  const send = (agent: string, text: string, delay?: Delay): Promise<HolderResult> =>
    submit({ type: "holder-send", agent, text, ...speaker }, delay);

  if (item.kind === "post") {
    const { participant, id, text } = item;
    return {
      kind: "post",
      id,
      text,
      reply(answer, { author, after } = {}) {
        const event = {
          name: replyEventOf(participant),
          data: replyData(answer, author || undefined),
        };
        const sent = act({ after }, async () => {
          await events.check(`${participant}, replying to a post`, event);
          if (after === undefined) await events.afterPass();
          const sent = await events.send(event);
          return sent.outcome === "refused"
            ? refused("ended", sent.why ?? "The run has ended.")
            : { kind: "sent" };
        });
        // The script need not await it.
        sent.catch(onFault);
        return sent;
      },
    };
  }
  if (item.kind === "route" && item.state === "opened") {
    const { agent, direction, purpose } = item;
    return { kind: "route", agent, direction, purpose, send: send.bind(undefined, agent) };
  }
  if (item.kind !== "message" || item.to !== item.participant) return undefined;
  const { id, from, text, asks = false, options = [], assume } = item;
  const reply = (answer: string, delay?: Delay): Promise<HolderResult> =>
    submit({ type: "holder-reply", agent: from, to: id, text: answer, ...speaker }, delay);
  const confirm = (delay?: Delay): Promise<HolderResult> =>
    submit(
      { type: "holder-reply", agent: from, to: id, text: "", confirm: true, ...speaker },
      delay,
    );
  const assuming = assume !== undefined && { assume };
  return { kind: "message", id, from, text, asks, options, ...assuming, reply, confirm, send };
}
