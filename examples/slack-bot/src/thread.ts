import { type Card, cardsOf } from "./cards.ts";

/**
 * One conversation: a participant with one agent or, without `agent`, with the run's code. Without
 * `participant` either, it has news of the run as a whole.
 */
export interface Thread {
  readonly ref: string;
  readonly participant?: string;
  readonly agent?: string;
  /** The channel that the participant's labels name. */
  readonly label?: string;
  /** The channel's id, and the first message's timestamp. */
  channel?: string;
  ts?: string;
  /** How its run's last attempt ended, until another is heard from. */
  ended?: { readonly outcome: string; readonly at: string };
  /** The last attempt that is known to have ended. */
  endedAttempt?: number;
  /** Its run was held, and has said nothing since. */
  held?: boolean;

  /** On their way to Slack, and to the run, oldest first. */
  readonly outgoing: Outgoing[];
  readonly incoming: Incoming[];
  readonly questions: Question[];
  /** The timestamps of all that has ever been in `incoming`. */
  readonly seen: string[];
  /** The ids of the messages that it has said are unread, and the events that were skipped. */
  told?: string[];
  /** Those who have been told that they may not answer. */
  readonly turnedAway: string[];
}

/** An agent's question or, in the code's thread, a request. */
export interface Question {
  readonly id: string;
  readonly options: readonly string[];
  readonly assume?: string;
  /** Its agent has gone on with `assume`, and it is still open. */
  assumed?: boolean;
  /** The message that has its buttons. */
  card: Card;
  /** Between these two timestamps, the thread shows it as open. */
  shownAt?: string;
  closedAt?: string;
  /** The member whose answer won. */
  answeredBy?: string;
}

export interface Outgoing {
  /** Travels in the post's metadata, by which the post can be found again. */
  readonly key: string;
  readonly card: Card;
  /** The id of the question that it shows, or says is closed, or whose message it replaces. */
  readonly asks?: string;
  readonly closes?: string;
  readonly replaces?: string;
  /** When it was first tried. Slack may have it already. */
  triedAt?: number;
}

export interface Incoming {
  readonly ts: string;
  readonly user: string;
  readonly text: string;
  /** The question whose button was pressed. */
  readonly to?: string;
  /** As an answer, the run may have it already, somewhere after this cursor. */
  tried?: { readonly after?: string; readonly author: string };
}

export function newThread(about: Pick<Thread, "ref" | "participant" | "agent" | "label">): Thread {
  return {
    ...about,
    outgoing: [],
    incoming: [],
    questions: [],
    seen: [],
    turnedAway: [],
  };
}

export function queuePost(thread: Thread, card: Card, role: Partial<Outgoing> = {}): void {
  thread.outgoing.push({ key: crypto.randomUUID(), card, ...role });
}

export function say(
  thread: Thread,
  heading: string | undefined,
  text: string,
  role?: Partial<Outgoing>,
): void {
  for (const card of cardsOf(heading, text)) queuePost(thread, card, role);
}

/** The thread for news of the run as a whole, which is added if there is none. */
export function runThread(threads: Thread[], ref: string, label: string | undefined): Thread {
  const known = threads.find((it) => it.ref === ref && it.participant === undefined);
  if (known) return known;
  const thread = newThread({ ref, label });
  threads.push(thread);
  say(thread, ref, "News of this run.");
  return thread;
}

/** The id under which awf gets what was written at `ts`, so that a second try is a duplicate. */
export function idOf({ channel }: Thread, ts: string): string {
  return `slack:${channel}:${ts}`;
}

export function isFromThread(thread: Thread, id: string | undefined): boolean {
  return thread.seen.some((ts) => idOf(thread, ts) === id);
}

/** False for what Slack has delivered before. */
export function queueIncoming(thread: Thread, incoming: Incoming): boolean {
  if (thread.seen.includes(incoming.ts)) return false;
  thread.seen.push(incoming.ts);
  const later = thread.incoming.findIndex(({ ts, tried }) => !tried && isBefore(incoming.ts, ts));
  thread.incoming.splice(later < 0 ? thread.incoming.length : later, 0, incoming);
  return true;
}

/** Slack's timestamps are seconds, with decimals. */
export function isBefore(a: string, b: string): boolean {
  return Number(a) < Number(b);
}

export function questionIn(thread: Thread, id: string | undefined): Question | undefined {
  return thread.questions.find((question) => question.id === id);
}
