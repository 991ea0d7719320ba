import { AwfError, isAwfError, messageOf } from "@awf/core";
import { resultCodeOf } from "./driver.ts";

const START_AFRESH = "Restore it from a backup, or move its folder aside to start afresh.";

export function damaged(file: string, detail: string, cause?: unknown): AwfError {
  return unreachable(file, `is damaged (${detail}). ${START_AFRESH}`, cause);
}

export function removed(file: string): AwfError {
  return unreachable(
    file,
    "was deleted or replaced while in use. Keep it out of the reach of `git clean` and of agents with --run-root.",
  );
}

export function closed(file: string): AwfError {
  return unreachable(file, "was used after `close()`. Open it again.");
}

/** Any failure of SQLite or of the file system, in words that a user can act on. */
export function explain(file: string, error: unknown): AwfError {
  if (isAwfError(error)) return error;
  const detail = messageOf(error);
  if (error instanceof SyntaxError) return damaged(file, detail, error);
  switch (resultCodeOf(error) ?? (error as NodeJS.ErrnoException).code) {
    case "CORRUPT":
    case "NOTADB":
      return damaged(file, detail, error);
    case "FULL":
    case "ENOSPC":
    case "EDQUOT":
      return unreachable(file, "cannot grow: its disk is full. Free some space.", error);
    case "IOERR":
      return unreachable(
        file,
        `cannot be read or written (${detail}). Check that its disk is healthy and not full.`,
        error,
      );
    case "BUSY":
    case "PROTOCOL":
      return unreachable(
        file,
        "stays locked by another process. End or resume that process, then try again.",
        error,
      );
    case "PERM":
    case "READONLY":
    case "CANTOPEN":
    case "EACCES":
    case "EPERM":
    case "EROFS":
    case "ENOTDIR":
    case "EEXIST":
      return unreachable(
        file,
        `cannot be opened for writing (${detail}). Check that it is in a folder that you may write to, or choose another with --run-root.`,
        error,
      );
    default:
      return unreachable(file, `cannot be used (${detail}). ${START_AFRESH}`, error);
  }
}

function unreachable(file: string, problem: string, cause?: unknown): AwfError {
  return new AwfError("unreachable", `The record ${file} ${problem}`, { cause });
}
