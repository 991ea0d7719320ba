import { configFileIn } from "@awf/client/coordinator";
import { type BareLaunch, relinkProject } from "@awf/client/internal";
import { AwfError } from "@awf/core";
import type { AttemptPlan } from "../planning/plan.ts";

/**
 * Repairs the links of the project's worktrees, in case its folder was renamed or copied. Returns
 * the launch to record, with what a later wake needs to notice such a move. Throws if the run would
 * work in another folder's files.
 */
export async function prepareProject(
  { launch, runRoot }: AttemptPlan,
  ref: string,
): Promise<BareLaunch> {
  const [foreign] = await relinkProject(launch.cwd, ref);
  if (foreign !== undefined) {
    throw new AwfError(
      "usage",
      `${foreign} is a copy of a worktree, and its repository was not copied with it, so a commit there would change the original's branch. Copy the whole repository, or delete the original.`,
    );
  }
  return withPlace(launch, runRoot);
}

/** A remote run has no place of its own: each worker has a checkout. */
export function withPlace(launch: BareLaunch, runRoot: string): BareLaunch {
  if (launch.remote) return launch;
  const configured = configFileIn(launch.cwd) === undefined ? undefined : true;
  return { ...launch, runRoot: launch.runRoot ?? runRoot, configured };
}
