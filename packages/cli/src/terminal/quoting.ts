const QUOTE_INDENT = " ".repeat(16);
const LAST_LINES = 5;

/** Indents untrusted text so far that no line of it can pass for one of awf's. */
export function quoted(text: string): string[] {
  return text.split(/\r?\n/).map((line) => (line === "" ? "" : `${QUOTE_INDENT}${line}`));
}

/** A line of awf's that includes untrusted text. If that text has more lines, they are quoted. */
export function headline(text: string): string[] {
  const end = text.search(/\r?\n/);
  if (end < 0) return [text];
  return [text.slice(0, end), ...quoted(text.slice(text.indexOf("\n") + 1))];
}

/** The last few lines of a command's output, quoted. */
export function quotedEnd(output: string): string[] {
  const end = output.split("\n").slice(-LAST_LINES).join("\n");
  return end ? quoted(end) : [];
}
