import { join, sep } from "node:path";
import type { WorkspaceScripts } from "../workspace/scripted-workspace.ts";

/**
 * Tells whether a folder that is missing here would be missing in a real run too. Nobody can say
 * once a script stands in for a step or a command, which might have made it. `within` is a test's
 * temporary folder, beyond which lies a machine that the test knows nothing of.
 */
export function mustExist(
  { steps, exec }: WorkspaceScripts,
  within?: string,
): (folder: string) => boolean {
  if (steps !== undefined || exec !== undefined) return () => false;
  return (folder) => within === undefined || folder.startsWith(join(within, sep));
}
