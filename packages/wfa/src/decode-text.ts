import { decodeBytes } from "@awf/files/internal";

/**
 * Reads text that was piped in: UTF-8, or UTF-16 with a byte-order mark. The mark and one final
 * line end are dropped, and nothing else changes. `problem` is a sentence to show as it is.
 */
export function decodeText(
  bytes: Uint8Array,
): { readonly text: string } | { readonly problem: string } {
  const decoded = decodeBytes(bytes);
  if ("text" in decoded) return { text: decoded.text.replace(/\r?\n$/, "") };
  return { problem: `${decoded.problem}. Convert it to UTF-8, with iconv for example.` };
}
