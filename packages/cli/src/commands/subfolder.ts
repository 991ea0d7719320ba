import { enclosingProject } from "@awf/client/coordinator";
import { shellWords } from "@awf/core/internal";
import { stderr } from "../terminal/output.ts";
import type { PlaceOptions } from "./place.ts";

/** Where a listing reads: in a subfolder of a project, the project's record, unless a flag names one. */
export function listedPlace({ cwd, runRoot }: PlaceOptions): PlaceOptions {
  const project = (cwd ?? runRoot) === undefined ? enclosingProject(".") : undefined;
  if (project === undefined) return { cwd, runRoot };
  stderr.lines([`Reading the record of ${project}.`]);
  return { cwd: project };
}

/** Call before a new run's record is made. */
export function warnOfSecondRecord({ cwd, runRoot }: PlaceOptions): void {
  const project = (cwd ?? runRoot) === undefined ? enclosingProject(".") : undefined;
  if (project === undefined) return;
  stderr.lines([
    `! This starts a second record, in this folder. To use the project's, add --cwd ${shellWords([project])}.`,
  ]);
}
