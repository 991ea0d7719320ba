import { statfsSync } from "node:fs";
import { dirname } from "node:path";
import { AwfError, isAwfError, messageOf } from "@awf/core";
import { unreachableRecord } from "@awf/core/internal";
import { resultCodeOf } from "./driver.ts";

const START_AFRESH = "Restore it from a backup, or move its folder aside to start afresh.";
const MAKE_ROOM =
  "Delete other files on that disk, or old runs with `awf prune`. Keep the record's -wal file: it holds the latest entries.";
/**
 * More than SQLite asks for at once. With less free space than this, an I/O error is blamed on a
 * full disk.
 */
const LEAST_FREE_BYTES = 64 * 1024;

class DiskFullError extends AwfError {}

/** Whether a call to a SQLite record failed because its disk is full. */
export function isDiskFull(error: unknown): boolean {
  return error instanceof DiskFullError;
}

export function damaged(file: string, detail: string, cause?: unknown): AwfError {
  return unreachableRecord(file, `is damaged (${detail}). ${START_AFRESH}`, cause);
}

export function removed(file: string): AwfError {
  return unreachableRecord(
    file,
    "was deleted or replaced while in use. Keep it out of the reach of `git clean` and of agents with --run-root.",
  );
}

/** Any failure of SQLite or of the file system, in words that a user can act on. */
export function explain(file: string, error: unknown): AwfError {
  if (isAwfError(error)) return error;
  const detail = messageOf(error);
  if (error instanceof SyntaxError) return damaged(file, detail, error);
  const code = resultCodeOf(error) ?? (error as NodeJS.ErrnoException).code;
  if ((code === "IOERR" || code === "CANTOPEN") && hasNoRoom(file)) return diskFull(file, error);
  switch (code) {
    case "CORRUPT":
    case "NOTADB":
      return damaged(file, detail, error);
    case "FULL":
    case "ENOSPC":
    case "EDQUOT":
      return diskFull(file, error);
    case "IOERR":
      return unreachableRecord(
        file,
        `cannot be read or written (${detail}). Check that its disk is healthy and not full.`,
        error,
      );
    case "BUSY":
    case "PROTOCOL":
      return unreachableRecord(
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
      return unreachableRecord(
        file,
        `cannot be opened for writing (${detail}). Check that it is in a folder that you may write to, or choose another with --run-root.`,
        error,
      );
    default:
      return unreachableRecord(file, `cannot be used (${detail}). ${START_AFRESH}`, error);
  }
}

function diskFull(file: string, cause: unknown): AwfError {
  const message = `The record ${file} cannot grow: its disk is full. ${MAKE_ROOM}`;
  return new DiskFullError("unreachable", message, { cause });
}

function hasNoRoom(file: string): boolean {
  try {
    const { bavail, bsize, files, ffree } = statfsSync(dirname(file));
    // A file system with no limit on its number of files reports 0 of 0.
    return bavail * bsize < LEAST_FREE_BYTES || (files > 0 && ffree === 0);
  } catch {
    return false;
  }
}
