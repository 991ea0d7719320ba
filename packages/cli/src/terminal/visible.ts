import { ACTIVE_CHARACTERS } from "@awf/core/internal";

function spelled(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Escapes the characters that a terminal would act on, so that the text can only be displayed. */
export function visible(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(ACTIVE_CHARACTERS, spelled);
}

/** One line of JSON with the same characters escaped. It still parses to the same value. */
export function jsonLine(value: unknown): string {
  return JSON.stringify(value).replace(ACTIVE_CHARACTERS, spelled);
}

/** Shows each line break as a mark, so that the text stays inside one row. */
export function onOneLine(text: string): string {
  return text.replace(/\r?\n/g, "↵");
}
