// biome-ignore-all lint/suspicious/noControlCharactersInRegex: they are what this file removes.
/** Control characters other than tab and line feed, and the marks that reorder a line. */
const ACTIVE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

function spelled(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Text that a terminal shows and never obeys: what it would act on is spelled out. */
export function visible(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(ACTIVE, spelled);
}

/** One line of JSON that is as harmless to a terminal, and parses to the same value. */
export function jsonLine(value: unknown): string {
  return JSON.stringify(value).replace(ACTIVE, spelled);
}
