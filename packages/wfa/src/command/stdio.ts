// Use descriptors: `process.stdout` and the like load Node's streams, which takes longer than a
// call.
import { fstatSync, readSync, writeSync } from "node:fs";
import { decodeText } from "../decode-text.ts";
import { errorCode } from "../error-code.ts";
import { MAX_INPUT_BYTES } from "../protocol.ts";
import { refusal, usageError } from "./failure.ts";
import { sleep } from "./sleep.ts";

const STDIN = 0;
export const STDOUT = 1;
export const STDERR = 2;

/** `undefined` if standard input is empty or a terminal, at which no agent will ever type. */
export function readInput(): string | undefined {
  if (fstatSync(STDIN).isCharacterDevice()) return undefined;
  const bytes = readUpTo(MAX_INPUT_BYTES + 1);
  if (bytes.length === 0) return undefined;
  if (bytes.length > MAX_INPUT_BYTES) {
    throw refusal(
      "too-large",
      "standard input is over the limit of 1 MiB. Put the content in a file, and give its path.",
    );
  }
  const decoded = decodeText(bytes);
  if ("problem" in decoded) throw usageError(decoded.problem);
  return decoded.text;
}

function readUpTo(limit: number): Buffer {
  const buffer = Buffer.allocUnsafe(limit);
  let size = 0;
  try {
    while (size < limit) {
      const count = whenReady(() => readSync(STDIN, buffer, size, limit - size, null));
      if (count === 0) break;
      size += count;
    }
  } catch (error) {
    throw usageError(`standard input cannot be read (${errorCode(error)}).`);
  }
  return buffer.subarray(0, size);
}

/** Returns once all of `text` is written. Never throws: the exit code must say what the run did. */
export function print(fd: number, text: string): void {
  const bytes = Buffer.from(text);
  try {
    for (let at = 0; at < bytes.length; ) at += whenReady(() => writeSync(fd, bytes, at));
  } catch {
    // The reader has left, as `head` does.
  }
}

/** Retries on EAGAIN, because an inherited pipe may be non-blocking. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (errorCode(error) !== "EAGAIN") throw error;
      sleep(2);
    }
  }
}
