import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { isFile, upToFirstFile } from "@awf/files/internal";

const NAMES = ["awf.config.ts", "awf.config.mts", "awf.config.js", "awf.config.mjs"];

/** The paths that are tried for the configuration, up to the first that exists. */
export function configCandidates(project: string): string[] {
  return upToFirstFile(NAMES.map((name) => join(project, name)));
}

/** Ignores folders, since a sandbox puts one at each absent name to stop an agent creating the file. */
export function configFileIn(project: string): string | undefined {
  return NAMES.map((name) => join(project, name)).find(isFile);
}

/** The folder that a configuration's `runRoot` names. */
export function resolveRunRoot(project: string, runRoot: string): string {
  return resolve(project, runRoot.replace(/^~(?=\/|$)/, homedir));
}
