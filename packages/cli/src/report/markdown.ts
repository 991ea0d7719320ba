import { escapeControls } from "@awf/core/internal";
import { shownCommand } from "../terminal/step-line.ts";
import type { Outline, Row, Words } from "./outline.ts";

/**
 * Untrusted text goes in code spans and code blocks. Escaping is not enough: the site that shows
 * the report would still turn a bare URL or an @name into a link.
 */
export function markdownReport({ title, sections, note }: Outline): string[] {
  return [
    `# ${inline(title)}`,
    ...sections.flatMap((section) => [
      "",
      `## ${section.title}`,
      ...section.rows.flatMap(rowLines),
    ]),
    ...(note === undefined ? [] : ["", note]),
  ];
}

function rowLines({ words, quote, details = [], next }: Row): string[] {
  const blocks = [
    ...(quote ? block("text", quote) : []),
    ...details.flatMap((line) => ["", inline(line)]),
    // One block for each command, because they are alternatives and a reader copies a whole block.
    ...next.flatMap((step) => block("sh", shownCommand(step))),
  ];
  return ["", `- ${inline(words)}`, ...blocks.map((line) => line && `  ${line}`)];
}

function inline(words: Words): string {
  return words.map((part) => (typeof part === "string" ? part : span(part.untrusted))).join("");
}

function span(text: string): string {
  const ticks = ticksFor(text, 1);
  // Markdown strips one space from each end. The padding keeps a backtick there apart from the
  // fence.
  const pad = text === "" || (/^[ `]|[ `]$/.test(text) && /[^ ]/.test(text)) ? " " : "";
  return `${ticks}${pad}${escapeControls(text)}${pad}${ticks}`;
}

function block(language: string, text: string): string[] {
  const fence = ticksFor(text, 3);
  return ["", `${fence}${language}`, ...escapeControls(text).split("\n"), fence];
}

/** More backticks than `text` has in a row. */
function ticksFor(text: string, fewest: number): string {
  const runs = text.match(/`+/g) ?? [];
  return "`".repeat(runs.reduce((count, { length }) => Math.max(count, length + 1), fewest));
}
