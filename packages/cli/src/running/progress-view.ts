import type { ProgressView } from "@awf/runner/internal";
import { stderr } from "../terminal/output.ts";
import { progressLines } from "../terminal/progress-lines.ts";

/** One plain line for each change, with nobody at the prompt. */
export function plainView(place: readonly string[]): ProgressView {
  return {
    show(entries, state) {
      stderr.lines(
        entries
          .filter(({ type }) => type !== "attempt-ended" && type !== "held")
          .flatMap((entry) => progressLines(entry, { state, place })),
      );
    },
    attach: () => undefined,
    onCancelling: sayCancelling,
    close: () => undefined,
  };
}

export function sayCancelling(): void {
  stderr.lines([`${process.stderr.isTTY ? "\n" : ""}! cancelling; Ctrl-C again exits at once`]);
}
