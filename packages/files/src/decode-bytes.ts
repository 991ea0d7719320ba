import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";

/** `problem` is a sentence without its full stop, to which the caller adds the next step. */
export type Decoded = { readonly text: string } | { readonly problem: string };

/**
 * Reads UTF-8, unless a byte-order mark says UTF-16, and drops the mark. Anything else is refused,
 * since a guess could change a secret.
 */
export function decodeBytes(bytes: Uint8Array): Decoded {
  const encoding = getBOMEncoding(bytes) ?? "utf-8";
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    // UTF-32's mark is UTF-16's with a NUL after it.
    const isUtf32 = encoding === "utf-16le" && text.startsWith("\0");
    return isUtf32 ? { problem: "The text is UTF-32" } : { text };
  } catch {
    return { problem: `The text is not valid ${encoding.toUpperCase()}` };
  }
}
