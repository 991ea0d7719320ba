import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import type { JsonObject } from "@awf/core";
import { parseJsonLine } from "../json.ts";

const MAX_JSON_BYTES = 16 * 1024 * 1024;

/**
 * Reads up to `most` bytes from `start`, and the file's size. Returns `undefined` for anything but
 * a regular file. The agent may have put anything at `path`, so this neither follows a symlink nor
 * blocks on a FIFO.
 */
export function readRegularFile(
  path: string,
  start: number,
  most: number,
): { readonly bytes: Buffer; readonly size: number } | undefined {
  let file: number | undefined;
  try {
    file = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const found = fstatSync(file);
    if (!found.isFile()) return undefined;
    const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(found.size - start, most)));
    const read = readSync(file, bytes, 0, bytes.length, start);
    return { bytes: bytes.subarray(0, read), size: found.size };
  } catch {
    return undefined;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** The object in a regular file of at most 16 MiB, or else `undefined`. Never throws. */
export function readJsonFile(path: string): JsonObject | undefined {
  const read = readRegularFile(path, 0, MAX_JSON_BYTES);
  return read && read.size <= MAX_JSON_BYTES ? parseJsonLine(String(read.bytes)) : undefined;
}
