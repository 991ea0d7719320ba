import type { EntryOf } from "../entries.ts";
import { LIMITS } from "../limits.ts";
import { resetsMessageCount } from "../queries/routes.ts";
import { type QuestionEnd, type RunState, routeKey } from "../state.ts";
import { permits } from "../values/question.ts";
import { askedLater, basisOf } from "./assumptions.ts";
import { withAgent, without, withRoute, withSent, withSentEnd } from "./updates.ts";

export function messageSent(state: RunState, entry: EntryOf<"message">): RunState {
  const { type: _type, at: _at, ...message } = entry;
  const { id, from, to, participant, text, asks, answers, via, author, messageId } = message;
  const route = state.routes.get(routeKey(from, to));
  const purpose = route?.grant.purpose ?? "";
  const afresh = route !== undefined && resetsMessageCount(state, route, from);

  const messageIds = messageId === undefined ? state.messageIds : state.messageIds.with(messageId);

  let next = withRoute(
    { ...state, messageIds, messages: state.messages + 1 },
    message,
    ({ used }) => ({
      used: afresh ? 1 : used + 1,
    }),
  );
  const command = answers ? "reply" : "send";
  next = withSent(next, from, {
    id,
    to,
    text,
    command,
    ...(asks?.server && { server: asks.server }),
  });
  if (answers)
    next = questionEnded(next, answers, { kind: "answered", text, by: from, via, author });
  if (asks) {
    const question = { id, from, to, participant, text, ...asks, read: false, reminded: false };
    const questions = new Map(next.questions).set(id, { ...question, ...basisOf(state, message) });
    next = askedLater({ ...next, questions }, from, { id, to, text });
    next = withAgent(next, from, ({ waits, operation }) => ({
      waits: operation ? [...waits, { question: id, peer: to, shown: false }] : waits,
    }));
  }
  const answered = answers === undefined ? undefined : state.questions.get(answers);
  if (answered?.assumed) return next;
  const call = answered && permits(text) ? answered.permission : undefined;
  const basis = answered?.restsOn ? { restsOn: answered.restsOn } : basisOf(state, message);
  const letter = { ...message, ...basis, purpose, question: answered?.text };
  return withAgent(next, to, ({ inbox, permitted }) => ({
    inbox: [...inbox, { ...letter, state: "queued", permits: call ? true : undefined }],
    permitted: call ? [...permitted, call] : permitted,
  }));
}

export function questionEnded(state: RunState, id: string, end: QuestionEnd): RunState {
  const question = state.questions.get(id);
  if (!question) return state;
  const questions = without(state.questions, id);
  const next = withRoute({ ...state, questions }, question, ({ ended }) => ({
    ended: [...ended, { id, from: question.from, end }].slice(-LIMITS.routeMessages),
  }));
  if (question.assumed) return next;
  const outcome = end.kind === "answered" ? { answer: end.text } : { noAnswer: end.detail };
  return withAgent(withSentEnd(next, question.from, id, outcome), question.from, ({ waits }) => ({
    waits: waits.map((wait) => (wait.question === id ? { ...wait, end } : wait)),
  }));
}

export function undelivered(state: RunState, { id, to, kept }: EntryOf<"undelivered">): RunState {
  return withAgent(state, to, ({ inbox }) => ({
    inbox: kept
      ? inbox.map((letter) => (letter.id === id ? { ...letter, state: "held", kept } : letter))
      : inbox.filter((letter) => letter.id !== id),
  }));
}
