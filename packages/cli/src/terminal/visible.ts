import { escapeControls } from "@awf/core/internal";

/** One line of JSON with its control characters escaped. It still parses to the same value. */
export function jsonLine(value: unknown): string {
  return escapeControls(JSON.stringify(value));
}

/** Shows each line break as a mark, so that the text stays inside one row. */
export function onOneLine(text: string): string {
  return text.replace(/\r?\n/g, "↵");
}
