import { assumedBlock } from "./assumptions.ts";
import type { Briefing } from "./briefing.ts";
import { checkFailure, checkNotice } from "./checks.ts";
import { type Lesson, lessonsFor } from "./lessons.ts";
import { messageBlocks, unansweredLine } from "./messages.ts";
import { UNDONE } from "./notes.ts";
import { nobodyAnswered } from "./own-questions.ts";
import { excerpt, listed, paragraphs } from "./quoting.ts";

export interface TurnText {
  readonly prompt: string;
  /** For the record: the digest of each lesson that the prompt has and the session lacked. */
  readonly teaches: Readonly<Record<string, string>> | undefined;
  /**
   * Everything that the model needs in order to go on, if the conversation is compacted in this
   * turn.
   */
  readonly afterCompaction: string;
}

/** The text of one turn. Pass the agent's `instructions` even if this prompt leaves them out. */
export function turnText(briefing: Briefing, wfa: string, instructions?: string): TurnText {
  const { kind, taught } = briefing;
  const lessons = lessonsFor(briefing, wfa);
  const fresh = lessons.filter(({ name, digest }) => taught?.[name] !== digest);
  // A model that has just failed to use a command may have forgotten it, so repeat the full lesson.
  const missed = kind === "nudge" || kind === "reminder";
  const wordsOf = (lesson: Lesson): string | undefined =>
    fresh.includes(lesson) || (missed && lesson.pointer) ? lesson.text : lesson.pointer;

  const prompt = paragraphs(
    briefing.instructions,
    briefing.recap,
    briefing.undone && UNDONE,
    opening(briefing),
    briefing.added,
    aboutCheck(briefing),
    ...messageBlocks(briefing.messages),
    ...briefing.unanswered.map(unansweredLine),
    ...(briefing.assumed ?? []).map(assumedBlock),
    ...briefing.unreported.map(({ text }) => nobodyAnswered(text)),
    stillOpen(briefing),
    ...lessons.map(wordsOf),
    closing(briefing, wfa),
  );
  return {
    prompt,
    teaches: fresh.length
      ? Object.fromEntries(fresh.map(({ name, digest }) => [name, digest]))
      : undefined,
    afterCompaction: paragraphs(
      instructions,
      ...lessons.map(({ name, text }) => name !== "path" && text),
      closing(briefing, wfa),
    ),
  };
}

/** Whether the turn's prompt gives the whole task, and so needs what comes with the task. */
export function statesTask({ kind, recap }: Briefing): boolean {
  return kind === "first" || kind === "recovery" || recap !== undefined;
}

function opening(briefing: Briefing): string | undefined {
  const { kind, task } = briefing;
  switch (kind) {
    case "first":
      return task?.prompt;
    case "nudge":
      return (
        task?.nudge ?? "Your turn ended with no result, and the workflow cannot go on without one."
      );
    case "reminder":
      return "Your turn ended with a question unanswered. This is the only reminder.";
    case "recovery":
      return recovery(briefing);
    case "fix":
      // The result came from an earlier operation, which this session may not have had.
      return briefing.progress?.turns === 0 && task ? stillThis(task.prompt) : undefined;
    case "resumed":
    case "sent-on":
      return undefined;
  }
}

/**
 * The prompt after an interrupted turn. The session may have saved all of that turn, or none of it.
 */
function recovery({ task, progress }: Briefing): string {
  const accepted = [
    ...(progress?.sent ?? []).map(
      ({ command, to, text }) => `- wfa ${command} to ${to}: ${excerpt(text)}`,
    ),
    ...(progress?.toolCalls ?? []).map(({ name }) => `- wfa tool ${name}`),
  ];
  return paragraphs(
    "Your last turn was interrupted. Check what you already did before you redo anything.",
    accepted.length > 0 &&
      ["These commands were accepted, so do not repeat them:", ...accepted].join("\n"),
    task && stillThis(task.prompt),
  );
}

function stillThis(prompt: string): string {
  return `Your task is still this:\n${prompt}`;
}

function aboutCheck(briefing: Briefing): string | undefined {
  const { kind, progress } = briefing;
  const { check } = progress ?? {};
  if (check?.failure && (kind === "recovery" || !check.failure.told)) return checkFailure(check);
  if (check?.failure && kind === "nudge") return "The result that was sent back no longer counts.";
  return statesTask(briefing) ? checkNotice(check) : undefined;
}

function stillOpen({ awaits, task }: Briefing): string | undefined {
  if (awaits.length === 0) return undefined;
  const questions = awaits.length > 1 ? "questions" : "question";
  const wait = task ? "To wait, end your turn with no result." : "An answer starts a new turn.";
  return `Still open: your ${questions} to ${listed(awaits)}. ${wait}`;
}

function closing({ task, owes, messages, peers }: Briefing, wfa: string): string | undefined {
  if (owes.length > 0) {
    return task
      ? "Replying does not finish your task: go on with it afterwards."
      : "Once you have replied, end your turn.";
  }
  if (task) return undefined;
  // Without this, a model answers the person in its final text, which the person never sees.
  const person = peers.find(
    ({ peer, can, state }) =>
      state === "outside" && can !== "reply" && messages.some(({ from }) => from === peer),
  )?.peer;
  return person === undefined
    ? "Do what this calls for, then end your turn. It needs no result or acknowledgement."
    : `Do what this calls for, then end your turn. It needs no result. ${person} sees only what you send: ${wfa} send ${person} ...`;
}
