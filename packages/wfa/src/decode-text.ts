/**
 * Reads text that was piped in: UTF-8, or UTF-16 with a byte-order mark. The mark and one final
 * line end are dropped, and nothing else changes. `problem` is a sentence to show as it is.
 */
export function decodeText(
  bytes: Uint8Array,
): { readonly text: string } | { readonly problem: string } {
  const encoding = encodingOf(bytes);
  try {
    // The decoder drops the byte-order mark itself, and throws for UTF-32.
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return { text: text.replace(/\r?\n$/, "") };
  } catch {
    const fault = encoding === "UTF-32" ? "UTF-32" : `not valid ${encoding}`;
    return { problem: `The text is ${fault}. Convert it to UTF-8, with iconv for example.` };
  }
}

function encodingOf(bytes: Uint8Array): string {
  const startsWith = (...mark: number[]) => mark.every((byte, at) => bytes[at] === byte);
  if (startsWith(0xff, 0xfe, 0, 0) || startsWith(0, 0, 0xfe, 0xff)) return "UTF-32";
  if (startsWith(0xff, 0xfe)) return "UTF-16LE";
  if (startsWith(0xfe, 0xff)) return "UTF-16BE";
  return "UTF-8";
}
