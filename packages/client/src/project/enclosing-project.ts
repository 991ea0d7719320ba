import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { configFileIn } from "./config-file.ts";
import { projectRunRoot, recordIsRegistered } from "./registry.ts";

/**
 * The nearest folder above `cwd`, within its git repository, in which this user has started runs.
 * Nothing if `cwd` has a record or a configuration of its own.
 */
export function enclosingProject(cwd: string): string | undefined {
  let folder = resolve(cwd);
  if (existsSync(projectRunRoot(folder)) || configFileIn(folder)) return undefined;
  while (!existsSync(join(folder, ".git")) && dirname(folder) !== folder) {
    folder = dirname(folder);
    // One run that was started in the home folder does not make a project of all that is in it.
    if (folder === homedir()) return undefined;
    const runRoot = projectRunRoot(folder);
    // With a configured store, the run root need not exist.
    if (recordIsRegistered(runRoot) && (existsSync(runRoot) || configFileIn(folder))) return folder;
  }
  return undefined;
}
