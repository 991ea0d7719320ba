// biome-ignore-all lint/suspicious/noControlCharactersInRegex: they are what this file removes.
/** Control characters other than tab and line feed, and the marks that reorder a line. */
const ACTIVE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

function spelled(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Escapes the characters that a terminal would act on, so that the text can only be displayed. */
export function visible(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(ACTIVE, spelled);
}

/** One line of JSON with the same characters escaped. It still parses to the same value. */
export function jsonLine(value: unknown): string {
  return JSON.stringify(value).replace(ACTIVE, spelled);
}

/** Shows each line break as a mark, so that the text stays inside one row. */
export function onOneLine(text: string): string {
  return text.replace(/\r?\n/g, "↵");
}
