import type { InboxItem } from "@awf/client";
import { cardsOf, questionCards, requestCard } from "./cards.ts";
import type { Details } from "./look-up.ts";
import { noteAssumed, showAssumptionEnd, showResting } from "./show-assumptions.ts";
import { showUnheard } from "./show-unheard.ts";
import {
  isFromThread,
  newThread,
  questionIn,
  queuePost,
  runThread,
  say,
  type Thread,
} from "./thread.ts";

type Item<Kind> = Extract<InboxItem, { kind: Kind }>;

const EXPIRIES: Record<string, string> = {
  timeout: "its time ran out",
  released: "the workflow no longer waits for it",
  cancelled: "it was cancelled",
  "attempt-ended": "the run's attempt ended",
};

/** Queues the posts for a batch of inbox items, adding threads as they are needed. No I/O. */
export function showItems(
  threads: Thread[],
  items: readonly InboxItem[],
  details: ReadonlyMap<string, Details> = new Map(),
): void {
  for (const [index, item] of items.entries()) {
    const ofRun = threads.filter(({ ref }) => ref === item.ref);
    switch (item.kind) {
      case "route": {
        const thread = threadFor(threads, item, item.agent, item.purpose);
        if (item.state === "closed" && !endsNext(item.ref, items.slice(index)))
          say(thread, undefined, `The route to ${item.agent} is closed: ${item.reason}.`);
        break;
      }
      case "message":
        showMessage(threads, item);
        break;
      case "post":
        say(afresh(threads, threadFor(threads, item), item.id), undefined, item.text);
        break;
      case "request":
        showRequest(threads, item);
        break;
      case "answered":
      case "expired":
        for (const thread of ofRun) closeQuestion(thread, item);
        break;
      case "assumed":
        for (const thread of ofRun) noteAssumed(thread, item);
        break;
      case "assumption-ended":
        for (const thread of ofRun) showAssumptionEnd(thread, item, details.get(item.ref));
        break;
      case "undelivered": {
        const fate = item.kept ? "It is kept for the run's next attempt" : "It is dropped";
        const text = `${item.to} has not read this: ${item.reason}. ${fate}.\n\n${item.text}`;
        say(threadFor(threads, item, item.to), "Not delivered", text);
        break;
      }
      case "held":
        showHold(threads, item, details.get(item.ref));
        break;
      case "ended":
        showEnding(threads, item, details.get(item.ref));
        break;
    }
  }
  for (const thread of threads) {
    const now = details.get(thread.ref);
    if (!now) continue;
    showUnheard(thread, now);
    showResting(thread, now);
  }
}

/** An attempt's end closes its routes, and saying so once is enough. */
function endsNext(ref: string, items: readonly InboxItem[]): boolean {
  const tidying = ["route", "expired", "assumption-ended", "undelivered"];
  return items.find((item) => item.ref === ref && !tidying.includes(item.kind))?.kind === "ended";
}

function threadFor(
  threads: Thread[],
  item: Item<"route" | "message" | "post" | "request" | "undelivered">,
  agent?: string,
  purpose = `Replies here go to ${agent ?? "the workflow"}.`,
): Thread {
  const { ref, participant } = item;
  const known = threads.find(
    (thread) => thread.ref === ref && thread.participant === participant && thread.agent === agent,
  );
  if (known) {
    known.ended = undefined;
    // People may write to a held run. All else that it says shows that it has gone on.
    known.held &&= item.kind === "message" && item.from === participant;
    return known;
  }
  const channel = "labels" in item ? item.labels?.channel : undefined;
  const label = channel === undefined ? undefined : String(channel);
  const thread = newThread({ ref, participant, agent, label });
  threads.push(thread);
  say(thread, `${ref} · ${agent ?? "the workflow"} and ${participant}`, purpose);
  return thread;
}

function showMessage(threads: Thread[], item: Item<"message">): void {
  const { id, from, to, text, participant, author, options = [], assume } = item;
  if (from === participant) {
    const thread = threadFor(threads, item, to);
    if (!isFromThread(thread, item.messageId)) say(thread, `${author ?? from} to ${to}`, text);
    return;
  }
  const thread = afresh(threads, threadFor(threads, item, from), id);
  for (const card of item.asks ? questionCards(item) : cardsOf(from, text)) {
    if (card.choices) thread.questions.push({ id, options, assume, card });
    queuePost(thread, card, { asks: card.choices?.question });
  }
}

/** A request that is worded anew, as by a reminder, keeps its card. */
function showRequest(threads: Thread[], item: Item<"request">): void {
  const { id, updated } = item;
  const latest = threadFor(threads, item);
  const thread = updated ? latest : afresh(threads, latest, id);
  const card = requestCard(item);
  const known = questionIn(thread, id);
  if (known) known.card = card;
  else thread.questions.push({ id, options: [], card });
  queuePost(thread, card, known ? { replaces: id } : { asks: id });
}

function showEnding(threads: Thread[], item: Item<"ended">, now?: Details): void {
  const { ref, attempt, outcome, at } = item;
  const report = now?.outcome?.attempt === attempt ? now.outcome.text : undefined;
  const own = report === undefined ? undefined : runThread(threads, ref, now?.label);
  for (const thread of threads.filter((it) => it.ref === ref)) {
    thread.ended = { outcome, at };
    thread.endedAttempt = attempt;
    // A held run parks again after each try, which is no news.
    thread.held &&= outcome === "parked";
    if (thread === own) say(thread, undefined, `${endingOf(item)}\n\n${report}`);
    else if (!thread.held) say(thread, undefined, endingOf(item));
  }
}

/** A run that has no thread gets one, unless its hold has lifted since. */
function showHold(threads: Thread[], { ref, why, next }: Item<"held">, now?: Details): void {
  const ofRun = threads.filter((thread) => thread.ref === ref);
  if (ofRun.length === 0 && now?.held) ofRun.push(runThread(threads, ref, now.label));
  for (const thread of ofRun) {
    thread.held = true;
    const kept = thread.participant === undefined ? "" : "What you write is kept. ";
    say(thread, `${ref} is held`, `${why}\n\n${kept}Its operator goes on with: ${next}`);
  }
}

/**
 * An id starts with its attempt. A new one, from an attempt that has ended, is of a new run with a
 * pruned one's name. That gets a new thread, or its ids would be taken for the old run's.
 */
function afresh(threads: Thread[], thread: Thread, id: string): Thread {
  if (Number.parseInt(id, 10) > (thread.endedAttempt ?? 0)) return thread;
  const { ref, participant, agent, label } = thread;
  const next = newThread({ ref, participant, agent, label });
  threads.splice(threads.indexOf(thread), 1, next);
  say(
    next,
    `${ref} · ${agent ?? "the workflow"} and ${participant}`,
    "This is a new run with an earlier one's name.",
  );
  return next;
}

function closeQuestion(thread: Thread, item: Item<"answered" | "expired">): void {
  const { id } = item;
  const question = questionIn(thread, id);
  if (!question) return;
  const footer = item.kind === "answered" ? "Answered." : "Closed without an answer.";
  question.assumed = undefined;
  queuePost(
    thread,
    { ...question.card, choices: undefined, resting: undefined, footer },
    { replaces: id },
  );
  if (item.kind === "answered") {
    say(thread, `${item.author ?? item.participant} answered ${id}`, item.answer, { closes: id });
  } else {
    const why = EXPIRIES[item.reason] ?? item.reason;
    const kind = thread.agent === undefined ? "Request" : "Question";
    say(thread, undefined, `${kind} ${id} is closed: ${why}.`, { closes: id });
  }
}

function endingOf({ ref, attempt, outcome, label }: Item<"ended">): string {
  if (outcome === "parked") return `${ref} is parked${label ? `: ${label}` : " while it waits"}.`;
  return `${ref} has ended: ${outcome} (attempt ${attempt}).`;
}
