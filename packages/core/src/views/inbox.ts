import type { AssumptionEnd, AssumptionEntry } from "../assumptions/assumption.ts";
import type { Ending, Entry, EntryOf, ExpiryReason, Hold, Via } from "../entries.ts";
import { isoTime } from "../values/iso-time.ts";
import type { JsonObject } from "../values/json.ts";

/** What a holder reads. Later versions add kinds and fields: ignore those that you do not know. */
export type InboxItem = InboxFact & {
  /** The version of this format. */
  readonly v: 1;
  /** The run. */
  readonly ref: string;
  /** ISO 8601. */
  readonly at: string;
  /** Pass this cursor to read on from just after this item. Absent in a list of open questions. */
  readonly cursor?: string;
};

export type InboxFact = Readonly<
  | {
      kind: "route";
      state: "opened" | "closed";
      participant: string;
      agent: string;
      direction: "both" | "to-participant" | "from-participant";
      purpose: string;
      timeoutMs?: number;
      labels: JsonObject;
      reason?: string;
    }
  | {
      kind: "message";
      participant: string;
      id: string;
      from: string;
      to: string;
      text: string;
      asks?: true;
      options?: readonly string[];
      /** The question asks for an optional field, which the answer `-` leaves empty. */
      optional?: true;
      /**
       * The question asks permission for a tool call. Show its text exactly, and not as Markdown.
       */
      permission?: true;
      /** What the agent goes on with at `assumeAt` (ISO 8601), if nobody has answered by then. */
      assume?: string;
      assumeAt?: string;
      /** ISO 8601: when the question closes unanswered. */
      until?: string;
      via?: Via;
      author?: string;
      /** The sender's own id for the message. */
      messageId?: string;
    }
  /**
   * The code waits for this participant's reply. A request ends with `answered` or `expired`, like
   * a question.
   */
  | {
      kind: "request";
      participant: string;
      id: string;
      /** The text of the latest post to the participant. */
      text?: string;
      /** ISO 8601: when a timer ends the current wait. A wait that follows keeps the request open. */
      until?: string;
      labels?: JsonObject;
      /** This item replaces an earlier item with the same id. */
      updated?: true;
    }
  | { kind: "answered"; participant: string; id: string; answer: string; via: Via; author?: string }
  | { kind: "expired"; participant: string; id: string; reason: ExpiryReason }
  /** The agent has gone on with its assumption. The question with this id stays open. */
  | { kind: "assumed"; participant: string; id: string; from: string; text: string; assume: string }
  /** What became of an assumption. `withdrawn` may follow another outcome. */
  | {
      kind: "assumption-ended";
      participant: string;
      id: string;
      outcome: AssumptionEnd["kind"];
      /** For an overruled assumption: the git ref that keeps the work which rested on it. */
      savedAt?: string;
    }
  | {
      kind: "undelivered";
      participant: string;
      id: string;
      to: string;
      text: string;
      reason: string;
      /** Whether the record keeps the message for a later attempt. */
      kept: boolean;
    }
  | { kind: "post"; participant: string; id: string; text: string; labels: JsonObject }
  | { kind: "ended"; attempt: number; outcome: Ending["outcome"]; label?: string }
  | ({ kind: "held" } & Hold)
>;

/** An entry gives one item at most, so its place in the record is the item's cursor. */
export function inboxItemOf(ref: string, entry: Entry): InboxItem | undefined {
  const fact = factOf(entry);
  if (!fact) return undefined;
  const item: Record<string, unknown> = { v: 1, ref, at: isoTime(entry.at) };
  for (const field of Object.keys(fact) as (keyof InboxFact)[]) {
    if (fact[field] !== undefined) item[field] = fact[field];
  }
  return item as InboxItem;
}

/** What a store indexes about an entry, in the transaction that appends it. */
export interface EntryIndex {
  /** Whether the entry gives an inbox item. */
  readonly inbox: boolean;
  /** The key of what the entry opens: a question to a participant, or one revision of a request. */
  readonly opens?: string;
  /** The key of what the entry ends or replaces. */
  readonly closes?: string;
}

export function entryIndexOf(entry: Entry): EntryIndex {
  if (entry.type === "request") {
    const { id, revision } = entry;
    const replaces = revision > 1 && { closes: revisionKey(id, revision - 1) };
    return { inbox: true, opens: revisionKey(id, revision), ...replaces };
  }
  if (entry.type === "request-ended")
    return { inbox: true, closes: revisionKey(entry.id, entry.revision) };
  const fact = factOf(entry);
  if (fact?.kind === "message" && fact.asks) return { inbox: true, opens: fact.id };
  if (fact?.kind === "answered" || fact?.kind === "expired")
    return { inbox: true, closes: fact.id };
  return { inbox: fact !== undefined };
}

/** A store only inserts and deletes keys, so each revision needs its own. */
function revisionKey(id: string, revision: number): string {
  return `${id}#${revision}`;
}

function factOf(entry: Entry): InboxFact | undefined {
  if (entry.type === "attempt-ended") {
    if (entry.restarted) return undefined;
    const { attempt, ending } = entry;
    const label = ending.outcome === "parked" ? ending.label : undefined;
    return { kind: "ended", attempt, outcome: ending.outcome, label };
  }
  if (entry.type === "held") {
    const { code, why, next, login } = entry;
    return { kind: "held", code, why, next, login };
  }
  if (entry.type === "post") {
    const { participant, id, text, labels } = entry;
    return { kind: "post", participant, id, text, labels };
  }
  if (entry.type === "assumed" || entry.type === "assumption-ended") return assumptionFact(entry);
  if (entry.type === "request" || entry.type === "request-ended") return requestFact(entry);
  if (entry.type === "route-opened" || entry.type === "route-closed") return routeFact(entry);
  if (!("to" in entry) || entry.participant === undefined) return undefined;

  const { participant, id } = entry;
  switch (entry.type) {
    case "message":
      return messageFact(entry, participant);
    case "question-expired":
      return { kind: "expired", participant, id, reason: entry.reason };
    case "undelivered": {
      const { to, text, reason, kept } = entry;
      return { kind: "undelivered", participant, id, to, text, reason, kept };
    }
  }
}

function assumptionFact(entry: AssumptionEntry): InboxFact {
  const { participant, id } = entry;
  if (entry.type === "assumed") {
    const { agent: from, question: text, assume } = entry;
    return { kind: "assumed", participant, id, from, text, assume };
  }
  const outcome = entry.end.kind;
  const savedAt = outcome === "overruled" ? entry.ref : undefined;
  return { kind: "assumption-ended", participant, id, outcome, savedAt };
}

function requestFact(entry: EntryOf<"request" | "request-ended">): InboxFact {
  const { participant, id } = entry;
  if (entry.type === "request") {
    const { text, labels, revision } = entry;
    const until = entry.until === undefined ? undefined : isoTime(entry.until);
    return {
      kind: "request",
      participant,
      id,
      text,
      until,
      labels,
      updated: revision > 1 || undefined,
    };
  }
  const { end } = entry;
  if (end.kind === "expired") return { kind: "expired", participant, id, reason: end.reason };
  return { kind: "answered", participant, id, answer: end.text, via: end.via, author: end.author };
}

function routeFact(entry: EntryOf<"route-opened" | "route-closed">): InboxFact | undefined {
  const { from, to, both, purpose, timeoutMs, participant } = entry.grant;
  if (!participant) return undefined;
  const inward = from === participant.key;
  return {
    kind: "route",
    state: entry.type === "route-opened" ? "opened" : "closed",
    participant: participant.key,
    agent: inward ? to : from,
    direction: both ? "both" : inward ? "from-participant" : "to-participant",
    purpose,
    timeoutMs,
    labels: participant.labels,
    reason: entry.type === "route-closed" ? entry.reason : undefined,
  };
}

function messageFact(entry: EntryOf<"message">, participant: string): InboxFact {
  const { id, from, to, text, asks, answers, via, author, messageId } = entry;
  if (answers !== undefined && via !== undefined) {
    return { kind: "answered", participant, id: answers, answer: text, via, author };
  }
  return {
    kind: "message",
    participant,
    id,
    from,
    to,
    text,
    asks: asks && true,
    options: asks?.options.length ? asks.options : undefined,
    optional: asks?.optional,
    permission: asks?.permission === undefined ? undefined : true,
    assume: asks?.assume,
    assumeAt: asks?.assumeAt === undefined ? undefined : isoTime(asks.assumeAt),
    until: asks?.until === undefined ? undefined : isoTime(asks.until),
    via,
    author,
    messageId,
  };
}
