import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { RunOutput } from "./run-output.ts";

export const OUTPUT = "output.json";

export function outputText(output: RunOutput): string {
  return `${JSON.stringify(output, null, 2)}\n`;
}

/**
 * Removes the output of a deleted record's run, whose attempt number would block this run's saves.
 */
export function clearOutput(folder: string): void {
  quietly(() => rmSync(join(folder, OUTPUT), { force: true }));
}

/**
 * Saves a file atomically. A run can be woken while its parked attempt is still exiting, so an
 * attempt saves nothing once a later attempt has saved its output.
 */
export function saveResult(folder: string, attempt: number, name: string, text: string): void {
  // Replacing a file costs as much as a sync.
  if (contentOf(join(folder, name)) === text) return;
  mkdirSync(folder, { recursive: true });
  const draft = join(folder, `.${name}.${process.pid}`);
  try {
    writeFileSync(draft, text);
    if (savedAttempt(folder) <= attempt) renameSync(draft, join(folder, name));
  } finally {
    rmSync(draft, { force: true });
  }
}

/**
 * As `saveResult`, and returns an undo function. Neither throws, since the final save reports any
 * problem.
 */
export function replaceResult(
  folder: string,
  attempt: number,
  name: string,
  text: string,
): () => void {
  const file = join(folder, name);
  let before: string | undefined;
  quietly(() => {
    before = contentOf(file);
    saveResult(folder, attempt, name, text);
  });
  return () =>
    quietly(() => {
      if (contentOf(file) !== text) return;
      if (before === undefined) rmSync(file);
      else saveResult(folder, attempt, name, before);
    });
}

function contentOf(file: string): string | undefined {
  return existsSync(file) ? readFileSync(file, "utf8") : undefined;
}

function quietly(change: () => void): void {
  try {
    change();
  } catch {
    // Saving the attempt's output at its end reports what is wrong with the folder.
  }
}

function savedAttempt(folder: string): number {
  try {
    return Number(JSON.parse(readFileSync(join(folder, OUTPUT), "utf8")).attempt) || 0;
  } catch {
    return 0;
  }
}
