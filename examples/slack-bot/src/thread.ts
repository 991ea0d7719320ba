import type { Card } from "./cards.ts";

/** One conversation: a participant with one agent or, without `agent`, with the run's code. */
export interface Thread {
  readonly ref: string;
  readonly participant: string;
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
  /** The ids that awf gave to messages from this thread. */
  readonly sent: string[];
  /** Those who have been told that they may not answer. */
  readonly turnedAway: string[];
}

export interface Question {
  readonly id: string;
  readonly options: readonly string[];
  /** The message that has its buttons. */
  readonly card: Card;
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
  /** The id of the holder's message that it repeats. */
  readonly repeats?: string;
  /** When it was first tried. Slack may have it already. */
  triedAt?: number;
}

export interface Incoming {
  readonly ts: string;
  readonly user: string;
  readonly text: string;
  /** The question whose button was pressed. */
  readonly to?: string;
  /** The run may have it already, somewhere after this cursor. */
  tried?: { readonly after?: string; readonly author: string };
}

export function newThread(about: Pick<Thread, "ref" | "participant" | "agent" | "label">): Thread {
  return {
    ...about,
    outgoing: [],
    incoming: [],
    questions: [],
    seen: [],
    sent: [],
    turnedAway: [],
  };
}

export function queuePost(thread: Thread, card: Card, role: Partial<Outgoing> = {}): void {
  thread.outgoing.push({ key: crypto.randomUUID(), card, ...role });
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
