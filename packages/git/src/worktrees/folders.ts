import { join } from "node:path";

/** Holds a folder for each of the run's worktrees, unless a root is given. */
export function usualFolder(project: string, ref: string): string {
  return join(project, ".awf", "worktrees", ref);
}
