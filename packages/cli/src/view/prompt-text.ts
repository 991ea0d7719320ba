import type { DiffSize } from "@awf/client/internal/diffs";
import { diffAndCostText } from "@awf/client/internal/figures";
import type { RunState } from "@awf/core";
import stringWidth from "string-width";
import { quoted } from "../terminal/quoting.ts";
import type { PromptState } from "./prompt.ts";
import type { PendingQuestion } from "./questions.ts";

/** A question with its options numbered. It names its participant when the run has several. */
export function questionLines(
  question: PendingQuestion,
  state: RunState,
  diff?: DiffSize,
): string[] {
  const { from, to, text, options } = question;
  const whom = to === undefined ? " you" : state.participants.size > 1 ? ` ${to}` : "";
  return [
    `● ${from} asks${whom}:`,
    ...quoted(text),
    ...options.flatMap((option, index) => quoted(`${index + 1}. ${option}`)),
    ...assumptionLines(question, state, diff),
  ];
}

function assumptionLines(
  { id, assume }: PendingQuestion,
  state: RunState,
  diff?: DiffSize,
): string[] {
  if (assume === undefined) return [];
  const assumption = state.assumptions?.find((it) => it.id === id);
  if (!assumption) return ["  Unless you answer in time, it will assume:", ...quoted(assume)];
  return [
    "  It has gone on, and assumes:",
    ...quoted(assume),
    `  Resting on that: ${diffAndCostText({ usage: assumption.usage, diff })}`,
  ];
}

/** The prompt's label, before the `›`. */
export function labelOf({ question, focus }: PromptState): string {
  if (question?.isRequest) return `reply as ${question.to}`;
  if (question) return `${question.to === undefined ? "answer" : "reply to"} ${question.from}`;
  return focus === undefined ? "" : `tell ${focus}`;
}

/** What Enter does now, then as many hints as there is room for. */
export function statusLine(prompt: PromptState, state: RunState, columns: number): string {
  const [first = "", ...hints] = statusParts(prompt, state).filter((part) => part !== "");
  return hints.reduce(
    (line, hint) => (stringWidth(`${line} · ${hint}`) <= columns ? `${line} · ${hint}` : line),
    first,
  );
}

function statusParts(prompt: PromptState, state: RunState): string[] {
  const { question, behind, notice, stale, focus, afk } = prompt;
  if (notice !== undefined) return [notice];
  if (stale) return ["that question has ended, so this line goes nowhere"];
  const waiting = behind > 0 ? `${behind} ${question ? "more " : ""}waiting` : "";
  if (question) {
    return [
      question.assume === undefined
        ? "enter answer"
        : "/confirm agrees · any other answer overrules",
      waiting,
      question.options.length > 0 ? "a number picks" : "",
      question.to === undefined ? "" : "empty leaves it open",
      "/afk",
      "/help",
    ];
  }
  const agent = focus === undefined ? undefined : state.agents.get(focus);
  const steers = agent?.turn !== undefined && agent.runtime.steers;
  const enter = steers ? "enter steers this turn" : "enter sends with its next turn";
  return [
    afk ? "afk" : "",
    agent ? enter : "",
    waiting,
    state.agents.size > 1 ? "tab next agent" : "",
    afk ? "/afk off" : "",
    "/help",
  ];
}
