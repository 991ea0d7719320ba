import { AwfError } from "@awf/core";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";

/**
 * A user's file as text: UTF-8, unless a byte-order mark says UTF-16. Anything else is refused,
 * since a guess could change a secret. `what` names the file in the error.
 */
export function decodeText(what: string, bytes: Uint8Array): string {
  const encoding = getBOMEncoding(bytes) ?? "utf-8";
  const refuse = (problem: string) =>
    new AwfError("usage", `${what}: ${problem}. Save it as UTF-8.`);
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw refuse(`The text is not valid ${encoding.toUpperCase()}`);
  }
  if (!text.includes("\0")) return text;
  throw refuse("The text has NUL characters, as in UTF-32, or UTF-16 with no byte-order mark");
}
