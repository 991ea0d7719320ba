// biome-ignore-all lint/suspicious/noControlCharactersInRegex: they are what `ACTIVE_CHARACTERS` finds.

/**
 * The characters that a terminal or a chat app would act on: control characters other than tab and
 * line feed, and the marks that reorder a line.
 */
export const ACTIVE_CHARACTERS: RegExp = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

/** Writes each of `ACTIVE_CHARACTERS` as `\uXXXX`, so that the text can only be displayed. */
export function escapeControls(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(
      ACTIVE_CHARACTERS,
      (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
}

export function utf8Length(text: string): number {
  return new TextEncoder().encode(text).length;
}

/** Lists up to `most` names for a message, as in "a, b, and 3 more". */
export function firstFew(names: readonly string[], most = 3): string {
  const more = names.length > most ? `, and ${names.length - most} more` : "";
  return names.slice(0, most).join(", ") + more;
}

/** The first `most` characters, and `…` if there were more. It never splits a surrogate pair. */
export function shortened(text: string, most: number): string {
  const start = [...text.slice(0, 2 * most)].slice(0, most).join("");
  return start === text ? text : `${start}…`;
}
