/** With a heading, a piece stays under the 4,000 characters that Slack takes for a message. */
const PIECE = 3000;

/** Mentions and links are all written in angle brackets, so this disarms every one. */
export function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** What a person typed, from the markup in which Slack delivers it. */
export function typed(markup: string): string {
  return markup
    .replace(/<([^<>|]*)(?:\|([^<>]*))?>/g, (_, target: string, label?: string) => {
      if (target.startsWith("!")) return label || `@${target.slice(1)}`;
      if (/^[@#]/.test(target)) return label ? `${target[0]}${label}` : target;
      if (!label) return target;
      return target.replace(/^\w+:(\/\/)?/, "") === label || target === label
        ? label
        : `${label} (${target})`;
    })
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">")
    .replaceAll("&amp;", "&");
}

/** At most `most` UTF-16 units long, and never cut within a character. */
export function shortened(text: string, most: number): string {
  if (text.length <= most) return text;
  return `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** Pieces that join to `text`. Each ends at a line or a word if it can, and never in a character. */
export function split(text: string): string[] {
  const pieces: string[] = [];
  let piece = "";
  let size = 0;
  for (const character of text) {
    const width = escaped(character).length;
    if (size + width > PIECE) {
      const breaks = [piece.lastIndexOf("\n") + 1, piece.lastIndexOf(" ") + 1];
      const end = breaks.find((at) => at > piece.length / 2) ?? piece.length;
      pieces.push(piece.slice(0, end));
      piece = piece.slice(end);
      size = escaped(piece).length;
    }
    piece += character;
    size += width;
  }
  return [...pieces, piece];
}
