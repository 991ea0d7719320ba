import { renameSync, rmSync, writeFileSync } from "node:fs";

/**
 * Writes a file atomically, so that a reader finds the old content or the new. Never writes through
 * a symlink or a hard link at `path`, which an agent may have put there.
 */
export function replaceFile(
  path: string,
  content: string | Uint8Array,
  options: { readonly mode?: number; readonly flush?: boolean } = {},
): void {
  const draft = draftFor(path);
  try {
    writeFileSync(draft, content, { ...options, flag: "wx" });
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

/** A name beside `path` that no other write uses. */
export function draftFor(path: string): string {
  return `${path}.${process.pid}-${process.hrtime.bigint()}`;
}
