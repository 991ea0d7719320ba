import { readFileSync } from "node:fs";
import { decodeText } from "@awf/client/internal/decode-text";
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
