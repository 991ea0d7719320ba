import type { Entry, RunState } from "@awf/core";
import type { ActivityListener, Attempt, Operator } from "@awf/engine";
import { stderr } from "../terminal/output.ts";
import { progressLines } from "../terminal/progress-lines.ts";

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

/** One plain line for each change, with nobody at the prompt. */
export function plainView(place: readonly string[]): ProgressView {
  return {
    show(entries, state) {
      stderr.lines(
        entries
          .filter((entry) => entry.type !== "attempt-ended")
          .flatMap((entry) => progressLines(entry, { state, place })),
      );
    },
    attach: () => undefined,
    close: () => undefined,
  };
}
