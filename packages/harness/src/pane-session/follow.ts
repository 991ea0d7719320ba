import { LineSplitter } from "../lines.ts";
import { readRegularFile } from "./regular-file.ts";

const MAX_BYTES_PER_CALL = 4 * 1024 * 1024;

/**
 * Follows a file that a CLI appends to, like `tail -f`. The file need not exist yet. Each call of
 * the result returns the new complete lines. `from` says whether to begin at the file's start or at
 * its current end. Reads only a regular file, and never throws.
 */
export function followLines(path: string, from: "start" | "end"): (movedTo?: string) => string[] {
  const splitter = new LineSplitter();
  let offset = from === "end" ? (readRegularFile(path, 0, 0)?.size ?? 0) : 0;
  return (movedTo = path) => {
    const read = readRegularFile(movedTo, offset, MAX_BYTES_PER_CALL);
    if (!read) return [];
    // If the file was truncated, skip to its new end: its content has been read before.
    offset = Math.min(offset + read.bytes.length, read.size);
    return splitter.push(read.bytes);
  };
}
