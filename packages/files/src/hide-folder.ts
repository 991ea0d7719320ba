import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isFile } from "./paths.ts";

const EVERYTHING = "*\n";

/** Makes a folder of awf's own, and keeps it out of the `git status` of any checkout around it. */
export function hideFolder(folder: string): void {
  mkdirSync(folder, { recursive: true });
  const file = join(folder, ".gitignore");
  // Writing empties the file first, and a `git status` at that moment would list the whole folder.
  if (!isFile(file) || readFileSync(file, "utf8") !== EVERYTHING) writeFileSync(file, EVERYTHING);
}

/** As `hideFolder`, but it leaves alone a `.gitignore` that is there, and never throws. */
export function tryToHideFolder(folder: string): void {
  try {
    const file = join(folder, ".gitignore");
    if (existsSync(file)) return;
    mkdirSync(folder, { recursive: true });
    // `wx` refuses a dangling symlink, which a checkout may have brought.
    writeFileSync(file, EVERYTHING, { flag: "wx" });
  } catch {
    // Whatever is written to the folder next reports why it cannot be.
  }
}
