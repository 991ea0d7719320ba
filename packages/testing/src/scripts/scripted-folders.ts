import type { WorkspaceScripts } from "../workspace/scripted-workspace.ts";

/**
 * Whether a folder that is missing from the user's project would be missing in a real run too.
 * Nobody can say once a script stands in for a step, a command or a checkout that might have made it.
 */
export function showsFolders({ steps, exec, worktree }: WorkspaceScripts): boolean {
  return [steps, exec, worktree].every((scripts) => scripts === undefined);
}
