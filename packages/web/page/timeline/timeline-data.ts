import type { Entry, RunDescription } from "@awf/client";
import { AWF, replierOf, USER } from "@awf/client/internal/wording";
import type { Usage } from "../format.ts";
import { itemsByAgent } from "./items.ts";

/** One line of the chart: the workflow's code, an agent or a person. */
export interface Lane {
  readonly key: string;
  readonly kind: "code" | "agent" | "person";
  /** The key of the item that an agent works for. */
  readonly item?: string;
}

export interface Span {
  readonly start: number;
  /** Absent until the span has ended. */
  end?: number;
}

export interface Turn extends Span {
  readonly kind: "turn";
  readonly lane: string;
  /** The turn's position among its agent's turns, from 1. */
  readonly number: number;
  readonly label: string;
  /** The task's prompt, on its first turn. */
  readonly text?: string;
  ending?: string;
  reason?: string;
  usage?: Usage;
}

export interface Wait extends Span {
  readonly kind: "wait";
  readonly lane: string;
  /** Who is being waited for. Absent when the agent waits to retry. */
  readonly on?: string;
  /** The question, or the reason for a retry. For a request, the text of the latest post. */
  text: string;
  ending?: string;
}

/** A message ends when its agent is shown it. An event from outside the run has no `lane`. */
export interface Message extends Span {
  readonly kind: "message";
  /** The message's id, or `event {id}` for an event. */
  readonly id: string;
  readonly lane?: string;
  readonly to: string;
  readonly act: "tells" | "asks" | "answers" | "event";
  readonly text: string;
  /** Who wrote it for a participant, or the event's name. */
  readonly by?: string;
  /** Why the message was never read or answered. */
  deliveryProblem?: string;
}

/** Something that is drawn in a lane. */
export type Mark = Turn | Wait | Message;

/** A labelled span that belongs to no lane: a stage, or a pause between attempts. */
export interface Band extends Span {
  readonly label: string;
  failed?: boolean;
}

/** A run's entries, arranged by who did what and when. Each list is in order of start. */
export interface TimelineData {
  readonly lanes: readonly Lane[];
  readonly marks: readonly Mark[];
  /** Labelled with their qualified names. Those of different children may overlap. */
  readonly stages: readonly Band[];
  /** The times between attempts, when the run had no process. */
  readonly pauses: readonly Band[];
}

export function timelineDataOf(
  entries: readonly Entry[],
  attempts: RunDescription["attempts"],
): TimelineData {
  const lanes = new Map<string, Lane["kind"]>();
  const marks: Mark[] = [];
  const stages: Band[] = [];
  const pauses: Band[] = [];
  const tasks = new Map<string, { label?: string; text?: string }>();
  const turns = new Map<string, Turn>();
  const waits = new Map<string, Wait>();
  const messages = new Map<string, Message>();

  const say = (id: string, message: Omit<Message, "kind" | "id">) => {
    for (const key of [message.lane, message.to]) {
      if (key && !lanes.has(key)) lanes.set(key, key === AWF ? "code" : "person");
    }
    marks.push(keep(messages, id, { kind: "message", id, ...message }));
  };
  const wait = (id: string, fields: Omit<Wait, "kind">) =>
    marks.push(keep(waits, id, { kind: "wait", ...fields }));

  for (const entry of entries) {
    const { at: start } = entry;
    switch (entry.type) {
      case "agent-opened":
      case "session-changed":
        lanes.set(entry.agent, "agent");
        break;
      case "participant-connected":
        lanes.set(entry.participant, "person");
        break;
      case "stage-started":
        stages.push({ label: entry.stage, start });
        break;
      case "stage-ended":
        close(
          stages.findLast(({ label }) => label === entry.stage),
          start,
          { failed: !entry.result.ok },
        );
        break;
      case "attempt-started":
        close(pauses.at(-1), start);
        break;
      case "attempt-ended": {
        const { endedAt = start, noticedAt } = attempts[entry.attempt - 1] ?? {};
        const end = noticedAt === start ? endedAt : start;
        for (const turn of turns.values()) close(turn, end, { ending: "interrupted" });
        for (const stage of stages) close(stage, end);
        close(pauses.at(-1), end);
        if (!entry.restarted) pauses.push({ label: entry.ending.outcome, start: end });
        break;
      }
      case "operation-started": {
        const label = entry.label ?? (entry.cause && `for ${entry.cause.message.from}`);
        tasks.set(entry.agent, { label, text: entry.task?.prompt });
        break;
      }
      case "turn-started": {
        const { agent: lane, kind } = entry;
        const { label = "", text } = kind === "first" ? (tasks.get(lane) ?? {}) : { label: kind };
        close(waits.get(`retry ${lane}`), start);
        const number = Number(entry.turn.split(":").at(-1));
        marks.push(keep(turns, lane, { kind: "turn", lane, number, label, text, start }));
        for (const id of entry.carries) close(messages.get(id), start);
        break;
      }
      case "messages-shown":
        for (const id of entry.carries) close(messages.get(id), start);
        break;
      case "turn-ended": {
        const { ending, reason, usage } = entry;
        close(turns.get(entry.agent), start, { ending, reason, usage });
        break;
      }
      case "retry-scheduled":
        wait(`retry ${entry.agent}`, { lane: entry.agent, text: entry.reason, start });
        break;
      case "limit-awaited": {
        const text = `The usage limit of ${entry.runtimes.join(" or ")}`;
        wait(`retry ${entry.agent}`, { lane: entry.agent, text, start });
        break;
      }
      case "operation-ended":
        close(waits.get(`retry ${entry.agent}`), start);
        break;
      case "message": {
        const { id, from: lane, to, text, asks, answers, author: by } = entry;
        if (answers) close(waits.get(answers), start, { ending: "answered" });
        say(id, { lane, to, text, by, start, act: asks ? "asks" : answers ? "answers" : "tells" });
        if (asks) wait(id, { lane, on: to, text, start });
        break;
      }
      case "assumed":
        close(waits.get(entry.id), start, { ending: "it went on with its assumption" });
        break;
      case "question-expired":
        close(waits.get(entry.id), start, { ending: entry.detail });
        Object.assign(messages.get(entry.id) ?? {}, {
          deliveryProblem: `No answer: ${entry.detail}`,
        });
        break;
      case "undelivered":
        Object.assign(messages.get(entry.id) ?? {}, {
          deliveryProblem: `Not delivered: ${entry.reason}`,
        });
        break;
      case "asked":
        say(entry.id, { lane: entry.from, to: USER, act: "asks", text: entry.text, start });
        wait(entry.id, { lane: entry.from, on: USER, text: entry.text, start });
        break;
      case "ask-ended": {
        const { id, from: to, end } = entry;
        const ending = end.kind === "nobody" ? "nobody answered" : end.kind;
        close(waits.get(id), start, { ending });
        if (end.kind === "answered")
          say("", { lane: USER, to, act: "answers", text: end.text, start });
        break;
      }
      case "word":
        say(entry.id, { lane: USER, to: entry.agent, act: "tells", text: entry.text, start });
        break;
      case "post":
        say(entry.id, { lane: AWF, to: entry.participant, act: "tells", text: entry.text, start });
        break;
      case "request": {
        const { id, participant: on, text = "" } = entry;
        lanes.set(AWF, "code");
        const open = waits.get(id);
        if (open) open.text = text;
        else wait(id, { lane: AWF, on, text, start });
        break;
      }
      case "request-ended": {
        const { end } = entry;
        close(waits.get(entry.id), start, { ending: "detail" in end ? end.detail : end.kind });
        break;
      }
      case "event":
        say(`event ${entry.event.id}`, { to: AWF, start, ...eventAsMessage(entry.event, lanes) });
        break;
    }
  }

  const order = ["code", "agent", "person"];
  const items = itemsByAgent(entries);
  return {
    lanes: [...lanes]
      .map(([key, kind]) => ({ key, kind, item: items.get(key) }))
      .sort((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind)),
    marks,
    stages,
    pauses,
  };
}

function eventAsMessage(
  { name, data }: Extract<Entry, { type: "event" }>["event"],
  lanes: ReadonlyMap<string, unknown>,
): Pick<Message, "lane" | "act" | "text" | "by"> {
  const lane = replierOf(name);
  const { text, author } = Object(data);
  if (lane && lanes.has(lane) && typeof text === "string")
    return { lane, act: "tells", text, by: typeof author === "string" ? author : undefined };
  return { act: "event", by: name, text: JSON.stringify(data) };
}

function keep<Value>(map: Map<string, Value>, key: string, value: Value): Value {
  map.set(key, value);
  return value;
}

/** Ends a span, unless it has already ended. */
function close<Open extends Span>(span: Open | undefined, end: number, more?: Partial<Open>): void {
  if (span && span.end === undefined) Object.assign(span, { end }, more);
}
