import { readFileSync } from "node:fs";
import { decodeText } from "@awf/client/internal/decode-text";
import { messageOf } from "@awf/core";
import { unreadable } from "./unreadable.ts";

export function readText(what: string, file: string): string {
  let bytes: Uint8Array;
  try {
    // A socket, which is what many programs give a child as its input, cannot be opened by name.
    bytes = readFileSync(file === "-" || file === "/dev/stdin" ? 0 : file);
  } catch (error) {
    throw unreadable(what, error);
  }
  return decodeText(what, bytes);
}

/** Node 20 gives only an offset; later versions add the line themselves. */
export function lineOf(error: unknown, text: string): string {
  const offset = /at position (\d+)$/.exec(messageOf(error))?.[1];
  return offset ? ` (line ${text.slice(0, Number(offset)).split("\n").length})` : "";
}
