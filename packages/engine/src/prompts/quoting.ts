/** Every sequence that a model or a terminal may treat as a line break. */
const LINE_END = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/g;

/** Marks every line, so that no content can end the quote and pose as the operator. */
export function quote(text: string): string {
  return `> ${text.replace(LINE_END, "$&> ")}`;
}

/** Quotes outside text for use inside one of awf's sentences, with line breaks removed. */
export function inline(text: string): string {
  return JSON.stringify(text.replace(LINE_END, " "));
}

/** The start of a message, long enough for its writer to recognise it. */
export function excerpt(text: string): string {
  const start = [...text].slice(0, 80).join("");
  return inline(start === text ? text : `${start}...`);
}

/** As in "a, b and c". */
export function listed(names: readonly string[]): string {
  const last = names.at(-1) ?? "";
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} and ${last}` : last;
}

/** Joins the parts with blank lines, leaving out empty parts. */
export function paragraphs(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

export function lines(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n");
}
