import { escapeControls } from "@awf/core/internal";
import stringWidth from "string-width";
import { onOneLine } from "../terminal/visible.ts";

const segmenter = new Intl.Segmenter();

/** On a narrower screen, quotes get a smaller indent. */
const WIDE_COLUMNS = 80;

/** More of a text than any row has room for. Cutting there keeps a huge text quick to measure. */
export const CELL_LENGTH = 300;

/** Characters as a person counts them. */
export function graphemes(text: string): string[] {
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

/**
 * Untrusted text on one line, with no control character or tab, so that its width can be measured.
 */
export function oneLine(text: string): string {
  return onOneLine(escapeControls(text)).replaceAll("\t", " ");
}

export function clip(line: string, columns: number): string {
  if (stringWidth(line) <= columns) return line;
  return `${breakAnywhere(line, columns - 1)[0]}…`;
}

/** Rows of at most `columns`, with no character split. */
export function breakAnywhere(line: string, columns: number): string[] {
  const rows: string[] = [];
  let row = "";
  let used = 0;
  for (const character of /^[ -~]*$/.test(line) ? line : graphemes(line)) {
    const width = stringWidth(character);
    if (used + width > columns && row !== "") {
      rows.push(row);
      row = "";
      used = 0;
    }
    row += character;
    used += width;
  }
  return [...rows, row];
}

/**
 * Wraps a line between words. Later rows are indented, so that none can pass for a line of awf's.
 */
export function wrap(line: string, columns: number): string[] {
  const text = escapeControls(line).replaceAll("\t", "  ");
  const shown = columns < WIDE_COLUMNS ? text.replace(/^ {16}/, "    ") : text;
  const lead = /^ *(?:(?:[●▶✓✗!·›-]|\d+\.) )?/.exec(shown)?.[0] ?? "";
  const head = lead.slice(0, Math.floor(columns / 2));
  const indent = " ".repeat(Math.max(head.length, 2));
  const rows: string[] = [];
  let row = head;
  for (const word of shown.slice(head.length).match(/ *[^ ]{1,1000}/gu) ?? []) {
    if (stringWidth(row + word) <= columns) {
      row += word;
      continue;
    }
    for (const piece of breakAnywhere(word.trimStart(), columns - indent.length)) {
      const fresh = rows.length === 0 && row === head;
      if (!fresh) rows.push(row);
      row = (fresh ? head : indent) + piece;
    }
  }
  return [...rows, row];
}
