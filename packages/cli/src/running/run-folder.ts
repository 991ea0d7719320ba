import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const OUTPUT = "output.json";

/** A folder may be left from a record that was deleted, whose attempts would pass for later ones. */
export function clearOutput(folder: string): void {
  try {
    rmSync(join(folder, OUTPUT), { force: true });
  } catch {
    // Saving the new one reports what is wrong with the folder.
  }
}

/**
 * A reader sees all of the file or none of it. A run can be woken while the attempt that parked is
 * still leaving, so one that a later attempt has overtaken saves nothing.
 */
export function saveResult(folder: string, attempt: number, name: string, text: string): void {
  mkdirSync(folder, { recursive: true });
  const draft = join(folder, `.${name}.${process.pid}`);
  try {
    writeFileSync(draft, text);
    if (savedAttempt(folder) <= attempt) renameSync(draft, join(folder, name));
  } finally {
    rmSync(draft, { force: true });
  }
}

function savedAttempt(folder: string): number {
  try {
    return Number(JSON.parse(readFileSync(join(folder, OUTPUT), "utf8")).attempt) || 0;
  } catch {
    return 0;
  }
}
