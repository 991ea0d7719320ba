import { randomBytes } from "node:crypto";
import { customRandom } from "nanoid";

// nanoid's default source of bytes is Web Crypto, which is slow to load.
const suffix = customRandom("0123456789abcdefghijklmnopqrstuvwxyz", 4, randomBytes);

/** Ids sort by time. They are all lower case, since ids that differ only in case clash. */
export function newRunId(now: number = Date.now()): string {
  return `${now.toString(36).padStart(8, "0")}${suffix()}`;
}
