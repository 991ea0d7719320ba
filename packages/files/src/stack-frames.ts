import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const FRAME = /^\s+at (?:async )?(?:.*? \()??((?:file:\/\/)?\/.*?):(\d+):\d+\)?$/gm;

export interface Frame {
  readonly file: string;
  /** The loader keeps lines as written, but not columns. */
  readonly line: number;
}

/**
 * The frames of `stack` in the user's files, innermost first. That leaves out installed packages,
 * and the caller's own code in `ownFolder`, which must end in a slash.
 */
export function* userFramesIn(stack: string, ownFolder: string): Generator<Frame, undefined> {
  for (const [, place = "", line] of stack.matchAll(FRAME)) {
    const file = place.startsWith("file:") ? fileURLToPath(place) : place;
    if (!file.startsWith(ownFolder) && !file.includes("/node_modules/"))
      yield { file, line: Number(line) };
  }
}

/** Adds the start of the frame's line of source, if its file can be read. */
export function withSourceText(frame: Frame): Frame & { readonly text?: string } {
  try {
    const line = readFileSync(frame.file, "utf8").split("\n")[frame.line - 1];
    return { ...frame, text: line?.trim().slice(0, 200) };
  } catch {
    return frame;
  }
}
