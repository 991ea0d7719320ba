import type { Entry, RunState } from "@awf/core";
import { colourMarks } from "../terminal/output.ts";
import { progressLines } from "../terminal/progress-lines.ts";
import { wrap } from "./fit-text.ts";

/**
 * The frame or the messages already show these, and the ending is printed after the view closes.
 */
const UNPRINTED: ReadonlySet<Entry["type"]> = new Set([
  "agent-opened",
  "operation-started",
  "route-opened",
  "held",
  "attempt-ended",
]);

/** The lines that are waiting to be printed above the live frame. */
export class Scrollback {
  readonly #place: readonly string[];
  #pending: (Entry | { readonly type: "lines"; readonly lines: readonly string[] })[] = [];

  constructor(place: readonly string[]) {
    this.#place = place;
  }

  add(entry: Entry): void {
    if (!UNPRINTED.has(entry.type)) this.#pending.push(entry);
  }

  print(lines: readonly string[]): void {
    this.#pending.push({ type: "lines", lines });
  }

  /**
   * Takes the pending lines. A question in `atPrompt` stays pending, so it is printed later, by its
   * answer.
   */
  take(state: RunState, atPrompt: ReadonlySet<string>, columns: number): string[] {
    const lines: string[] = [];
    this.#pending = this.#pending.filter((item) => {
      if ("id" in item && atPrompt.has(item.id)) return true;
      const context = { state, place: this.#place };
      for (const line of item.type === "lines" ? item.lines : progressLines(item, context))
        for (const row of rowsOf(line, columns)) lines.push(row);
      return false;
    });
    return lines;
  }
}

function rowsOf(line: string, columns: number): string[] {
  // A command or a path is left for the terminal to wrap, so that it can be copied whole.
  if (/^ {2}(answer|confirm|log in|old work|output): /.test(line))
    return wrap(line, Number.POSITIVE_INFINITY);
  const rows = wrap(line, columns - 1);
  return rows.map((row, index) => {
    if (line.startsWith("· ")) return `\x1b[2m${row}\x1b[22m`;
    return index === 0 ? colourMarks(row) : row;
  });
}
