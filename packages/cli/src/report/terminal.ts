import { quoted } from "../terminal/quoting.ts";
import { stepLine } from "../terminal/step-line.ts";
import type { Outline, Row, Words } from "./outline.ts";

export function terminalReport({ title, sections, note }: Outline): string[] {
  return [
    plain(title),
    ...sections.flatMap((section) => ["", section.title, ...section.rows.flatMap(rowLines)]),
    ...(note === undefined ? [] : ["", note]),
  ];
}

function rowLines({ mark, words, quote, details = [], next }: Row): string[] {
  return [
    `${mark} ${plain(words)}`,
    ...(quote ? quoted(quote) : []),
    ...details.map((line) => `  ${plain(line)}`),
    ...next.map(stepLine),
  ];
}

function plain(words: Words): string {
  return words.map((part) => (typeof part === "string" ? part : part.untrusted)).join("");
}
