import { AwfError } from "@awf/core";
import { decodeBytes } from "@awf/files/internal";

/** A user's file as text. Throws `usage` if it is not text, and `what` names the file there. */
export function decodeText(what: string, bytes: Uint8Array): string {
  const decoded = decodeBytes(bytes);
  const refuse = (problem: string) =>
    new AwfError("usage", `${what}: ${problem}. Save it as UTF-8.`);
  if ("problem" in decoded) throw refuse(decoded.problem);
  if (!decoded.text.includes("\0")) return decoded.text;
  throw refuse("The text has NUL characters, as in UTF-32, or UTF-16 with no byte-order mark");
}
