import { dirname, isAbsolute, relative } from "node:path";
import { fileURLToPath } from "node:url";
import type { SourceLine } from "@awf/core";
import { type Frame, userFramesIn, withSourceText } from "@awf/files/internal";

const OWN_FOLDER = `${dirname(fileURLToPath(import.meta.url))}/`;
const MOST_FRAMES = 5;

/** Where in the user's own files an error came from, innermost first. */
export function userFrames(error: unknown): Frame[] {
  const seen = new Set<unknown>();
  for (let next = error; typeof next === "object" && next !== null && !seen.has(next); ) {
    seen.add(next);
    const { stack, cause } = next as { stack?: unknown; cause?: unknown };
    const frames = typeof stack === "string" ? [...userFramesIn(stack, OWN_FOLDER)] : [];
    if (frames.length > 0) return frames;
    next = cause;
  }
  return [];
}

/** The frames as `at file:line`, relative to `base`, with the first one's source under it. */
export function frameLines(frames: readonly Frame[], base: string): string[] {
  return sourceLines(frames).flatMap(({ file, line, text }) => [
    `  at ${shortPath(file, base)}:${line}`,
    ...(text ? [`    ${line} | ${text}`] : []),
  ]);
}

/** The frames that are worth showing. The first has its source. */
export function sourceLines(frames: readonly Frame[]): SourceLine[] {
  const distinct = new Map(frames.map((frame) => [`${frame.file}:${frame.line}`, frame]));
  const [first, ...others] = [...distinct.values()].slice(0, MOST_FRAMES);
  return first ? [withSourceText(first), ...others] : [];
}

function shortPath(file: string, base: string): string {
  const path = relative(base, file);
  return path.startsWith("..") || isAbsolute(path) ? file : path;
}
