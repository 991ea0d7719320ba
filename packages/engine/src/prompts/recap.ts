import type { Entry, EntryOf, OperationOutcome } from "@awf/core";
import { describeFailure } from "@awf/core/internal";
import { withNotes } from "./notes.ts";
import { paragraphs, quote } from "./quoting.ts";

/**
 * Limits in characters. A recap drops the oldest part of a long conversation, and the end of a long
 * text.
 */
const LONGEST_RECAP = 60_000;
const LONGEST_TEXT = 20_000;

const MOVED =
  "This run has moved to another machine, and your earlier session did not come with it. Your changes to files may not have come either, so check before you rely on them.";
const DELETED =
  "Your earlier session has been deleted, so this is a new one. Your changes to files are still in your folder.";
const TAKEN_OVER =
  'You are taking over from another coding agent that could not go on. Below, "you" means that agent. Its changes to files are in your folder, and its last ones may be unfinished, so look before you build on them.';

interface Said {
  readonly text: string;
  /** The id of a message or a failed check. The recap includes it only if the agent has read it. */
  readonly id?: string;
}

/** An agent's conversation as the record has it, for a session that replaces a lost one. */
export function recap(entries: readonly Entry[], agent: string, operation?: string): string {
  const read = new Set<string>();
  let carried: readonly string[] = [];
  let failedCheck: string | undefined;
  let said: Said[] = [];
  let task: string | undefined;
  let begun = false;
  let opening = MOVED;
  for (const entry of entries) {
    if (entry.type === "attempt-started" && entry.how === "redo") said = [];
    said.push(...saidIn(entry, agent, operation));
    if (!("agent" in entry) || entry.agent !== agent) continue;
    if (entry.type === "operation-started")
      [task, begun] = [entry.task && withNotes(entry.task.prompt, entry.task), false];
    if (entry.type === "session-lost") opening = entry.deleted ? DELETED : MOVED;
    if (entry.type === "handed-over") opening = TAKEN_OVER;
    if (entry.type === "turn-started") carried = entry.carries;
    if (entry.type === "messages-shown") carried = [...carried, ...entry.carries];
    if (entry.type === "check-ended") failedCheck = idOf(entry);
    if (entry.type === "operation-ended") failedCheck = undefined;
    if (entry.type === "turn-ended" && entry.heard && !entry.cut) {
      for (const id of carried) read.add(id);
      if (failedCheck) read.add(failedCheck);
      begun = true;
    }
  }
  const texts = said.filter(({ id }) => id === undefined || read.has(id)).map(({ text }) => text);
  const kept = latest(texts);
  return paragraphs(
    opening,
    kept.length > 0 && "This is your conversation so far, from the run's record.",
    kept.length < texts.length && `(The first ${texts.length - kept.length} parts are left out.)`,
    ...kept,
    // A task that has not begun is left out, because the turn's own prompt states it.
    begun && task !== undefined && `The task that you are working on:\n${task}`,
    "That is all of the record. What follows is new.",
  );
}

function saidIn(entry: Entry, agent: string, current: string | undefined): Said[] {
  const part = (heading: string, text: string, id?: string) => [
    { id, text: `${heading}\n${quote(clipped(text))}` },
  ];
  if (entry.type === "message" && entry.from === agent)
    return part(`You ${entry.asks ? "asked" : "told"} ${entry.to}:`, entry.text);
  if (entry.type === "message" && entry.to === agent) {
    const verb = entry.answers === undefined ? "wrote to you" : "answered your question";
    return part(`${entry.from} ${verb}:`, entry.text, entry.id);
  }
  if (entry.type === "asked" && entry.from === agent)
    return part("You asked your user:", entry.text);
  if (entry.type === "ask-ended" && entry.from === agent && entry.end.kind === "answered")
    return part("Your user answered:", entry.end.text);
  if (!("agent" in entry) || entry.agent !== agent) return [];
  switch (entry.type) {
    case "word":
      return part("Your user told you:", entry.text, entry.id);
    case "operation-started":
      return entry.task && entry.operation !== current
        ? part("You were given a task:", withNotes(entry.task.prompt, entry.task))
        : [];
    case "tool-called":
      return part("You called a tool of the workflow:", JSON.stringify(entry.call));
    case "check-ended": {
      const { result, command, output } = entry;
      if (result === "passed") return [];
      const why = describeFailure({ result, command, output });
      return part("You handed back a result, which was sent back:", why, idOf(entry));
    }
    case "operation-ended":
      return entry.outcome.kind === "done" ? [] : part(...endOf(entry.outcome));
    default:
      return [];
  }
}

function idOf({ at, try: count }: EntryOf<"check-ended">): string {
  return `check ${at} ${count}`;
}

function endOf(outcome: Exclude<OperationOutcome, { kind: "done" }>): [string, string] {
  if (outcome.kind !== "answered") return [`That ended (${outcome.kind}):`, outcome.reason];
  const { value } = outcome;
  return ["You handed back:", typeof value === "string" ? value : JSON.stringify(value)];
}

function clipped(text: string): string {
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)} [cut short]` : text;
}

function latest(texts: readonly string[]): string[] {
  let room = LONGEST_RECAP;
  let first = texts.length;
  for (; first > 0; first--) {
    room -= texts[first - 1]?.length ?? 0;
    if (room < 0) break;
  }
  return texts.slice(first);
}
