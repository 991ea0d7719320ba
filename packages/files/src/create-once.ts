import { existsSync, linkSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { draftFor } from "./replace-file.ts";

/**
 * Makes a file that only its owner may read, whole and synced, unless the name is taken. Of several
 * processes that race, one wins and none fails.
 */
export function createOnce(path: string, content: string): void {
  const draft = draftFor(path);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(draft, content, { mode: 0o600, flush: true });
    // Unlike a rename, this never replaces a file.
    linkSync(draft, path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST" && !existsSync(path)) throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}
