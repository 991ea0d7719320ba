import { customAlphabet } from "nanoid";

const suffix = customAlphabet("0123456789abcdefghijklmnopqrstuvwxyz", 4);

/** Sorts by time, and is in one letter case, since ids that differ only in case clash. */
export function newRunId(now: number = Date.now()): string {
  return `${now.toString(36).padStart(8, "0")}${suffix()}`;
}
