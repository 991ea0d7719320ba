import { enclosingProject } from "@awf/client/coordinator";
import { shellWords } from "@awf/core/internal";
import { stderr } from "../terminal/output.ts";
import type { PlaceOptions } from "./flags.ts";

/**
 * The record that a listing reads. In a subfolder of a project and with no flag, that is the
 * project's.
 */
export function placeToList({ cwd, runRoot }: PlaceOptions): PlaceOptions {
  const project = (cwd ?? runRoot) === undefined ? enclosingProject(".") : undefined;
  if (project === undefined) return { cwd, runRoot };
  stderr.lines([`Reading the record of ${project}.`]);
  return { cwd: project };
}

/**
 * Warns if a new run would create a second record, in a subfolder of a project. Call it before the
 * run.
 */
export function warnOfSecondRecord({ cwd, runRoot }: PlaceOptions): void {
  const project = (cwd ?? runRoot) === undefined ? enclosingProject(".") : undefined;
  if (project === undefined) return;
  stderr.lines([
    `! This starts a second record, in this folder. To use the project's, add --cwd ${shellWords([project])}.`,
  ]);
}
