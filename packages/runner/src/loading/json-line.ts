import { messageOf } from "@awf/core";

/** Such as ` (line 3)`, to follow the words of an error that is at `offset` in `text`. */
export function lineAt(text: string, offset: number): string {
  return ` (line ${text.slice(0, offset).split(/\r\n?|\n/).length})`;
}

/** As `lineAt`, for an error of `JSON.parse`. Empty after Node 20, whose message has the line. */
export function lineOf(error: unknown, text: string): string {
  const offset = /at position (\d+)$/.exec(messageOf(error))?.[1];
  return offset ? lineAt(text, Number(offset)) : "";
}
