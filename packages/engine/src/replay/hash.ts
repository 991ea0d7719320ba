import { createHash } from "node:crypto";

export function hashOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("base64url").slice(0, 22);
}

/** Names a function by its text, in a way that `hasCode` can find again. */
export function codeOf(fn: unknown): string {
  const text = String(fn);
  return `${text.length}:${hashOf(text)}`;
}

/** Whether the function that `code` names is written somewhere inside `outer`. */
export function hasCode(outer: unknown, code: string): boolean {
  const source = String(outer);
  const length = Number.parseInt(code, 10);
  for (let start = 0; start + length <= source.length; start++) {
    if (codeOf(source.slice(start, start + length)) === code) return true;
  }
  return false;
}
