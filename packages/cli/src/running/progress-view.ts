import type { Entry, RunRecord, RunState } from "@awf/core";
import type { ActivityListener, Attempt, Operator } from "@awf/engine";
import { stderr } from "../terminal/output.ts";
import { progressLines } from "../terminal/progress-lines.ts";
import { QuestionPrompt } from "./question-prompt.ts";

/** What the operator sees of an attempt until it ends. The ending is not the view's to print. */
export interface ProgressView {
  show(entries: readonly Entry[], state: RunState): void;
  /** Absent when nobody is at the prompt. */
  readonly operator?: Operator;
  readonly onActivity?: ActivityListener;
  /** Gives the view the attempt that typed lines go to. */
  attach(attempt: Pick<Attempt, "record" | "tell">): void;
  /** Gives the terminal back. */
  close(): void;
}

/** Plain lines. With `asks`, questions to participants are put to the person instead. */
export function plainView(place: readonly string[], asks: boolean): ProgressView {
  let record: RunRecord | undefined;
  let prompt: QuestionPrompt | undefined;
  let closed = false;

  function print(lines: readonly string[]): void {
    // A run that can ask nothing leaves the keyboard alone, so it can run in the background.
    if (asks && !closed && record?.state.participants.size)
      prompt ??= new QuestionPrompt(record, place);
    if (prompt && !closed) prompt.show(lines);
    else stderr.lines(lines);
  }

  return {
    show(entries, state) {
      const prompted = (entry: Entry) =>
        asks &&
        entry.type === "message" &&
        entry.participant !== undefined &&
        state.questions.has(entry.id);
      const typedHere = (entry: Entry) => entry.type === "message" && entry.via === "terminal";
      print(
        entries
          .filter(
            (entry) => entry.type !== "attempt-ended" && !prompted(entry) && !typedHere(entry),
          )
          .flatMap((entry) => progressLines(entry, { state, place })),
      );
    },
    attach(attached) {
      record = attached.record;
      print([]);
    },
    close() {
      closed = true;
      prompt?.close();
    },
  };
}
