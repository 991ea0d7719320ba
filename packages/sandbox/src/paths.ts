import { existsSync } from "node:fs";
import { isWithin, trace } from "@awf/files/internal";

/** Unlike `isWithinAny`, false for one of the folders itself. */
export function isInsideAny(path: string, folders: readonly string[]): boolean {
  return folders.some((folder) => path !== folder && isWithin(path, folder));
}

export function existingRealPath(path: string): string | undefined {
  return existsSync(path) ? trace(path).real : undefined;
}
