import { LineSplitter } from "../lines.ts";
import { readRegularFile } from "./regular-file.ts";

const MOST_BYTES_A_CALL = 4 * 1024 * 1024;

/**
 * Follows a file that a CLI appends to, and that need not exist yet. Each call gives the whole lines
 * that are new, `from` its start or from its present end. Reads only a regular file; never throws.
 */
export function followLines(path: string, from: "start" | "end"): (movedTo?: string) => string[] {
  const splitter = new LineSplitter();
  let offset = from === "end" ? (readRegularFile(path, 0, 0)?.size ?? 0) : 0;
  return (movedTo = path) => {
    const read = readRegularFile(movedTo, offset, MOST_BYTES_A_CALL);
    if (!read) return [];
    // What a shortened file holds has been read before.
    offset = Math.min(offset + read.bytes.length, read.size);
    return splitter.push(read.bytes);
  };
}
