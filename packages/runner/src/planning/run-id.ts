import { randomBytes } from "node:crypto";
import { customRandom } from "nanoid";

// Its own source of bytes is Web Crypto, which is slow to load.
const suffix = customRandom("0123456789abcdefghijklmnopqrstuvwxyz", 4, randomBytes);

/** Sorts by time, and is in one letter case, since ids that differ only in case clash. */
export function newRunId(now: number = Date.now()): string {
  return `${now.toString(36).padStart(8, "0")}${suffix()}`;
}
