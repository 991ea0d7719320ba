import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { projectOfWorktree } from "@awf/git/internal";
import { configFileIn } from "./config-file.ts";
import { projectRunRoot, recordIsRegistered } from "./registry.ts";

/**
 * The nearest folder above `cwd`, within its git repository, in which this user has started runs.
 * `undefined` if `cwd` has a record or a configuration of its own. In a run's worktree this gives
 * the run's project, since a configuration there is only a copy.
 */
export function enclosingProject(cwd: string): string | undefined {
  let folder = resolve(cwd);
  if (existsSync(projectRunRoot(folder))) return undefined;
  const maker = projectOfWorktree(checkoutAround(folder));
  if (maker !== undefined && hasRuns(maker)) return maker;
  if (configFileIn(folder)) return undefined;
  while (!isTop(folder)) {
    folder = dirname(folder);
    // A run that was started in the home folder must not make every folder below it one project.
    if (folder === homedir()) return undefined;
    if (hasRuns(folder)) return folder;
  }
  return undefined;
}

function hasRuns(folder: string): boolean {
  const runRoot = projectRunRoot(folder);
  // With a configured store, the run root need not exist.
  return recordIsRegistered(runRoot) && (existsSync(runRoot) || configFileIn(folder) !== undefined);
}

function checkoutAround(folder: string): string {
  return isTop(folder) ? folder : checkoutAround(dirname(folder));
}

function isTop(folder: string): boolean {
  return existsSync(join(folder, ".git")) || dirname(folder) === folder;
}
