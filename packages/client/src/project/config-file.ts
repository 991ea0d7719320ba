import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

const NAMES = ["awf.config.ts", "awf.config.mts", "awf.config.js", "awf.config.mjs"];

/** The names that are tried, up to the one that is there. */
export function configCandidates(project: string): string[] {
  const paths = NAMES.map((name) => join(project, name));
  return paths.slice(0, paths.findIndex(isFile) + 1 || undefined);
}

export function configFileIn(project: string): string | undefined {
  return NAMES.map((name) => join(project, name)).find(isFile);
}

/** The folder that a configuration's `runRoot` names. */
export function resolveRunRoot(project: string, runRoot: string): string {
  return resolve(project, runRoot.replace(/^~(?=\/|$)/, homedir));
}

/** A sandbox keeps an absent name free by putting a folder there. */
function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}
