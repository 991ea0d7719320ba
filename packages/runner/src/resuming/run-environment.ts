import { wakingEnvironment } from "@awf/client/coordinator";
import type { RecordedRun } from "../planning/recorded-run.ts";

/**
 * This process's variables, overridden by those that a wake would give the run. A replay needs the
 * run's own values, because a prompt may contain one.
 */
export async function runEnvironment({
  ref,
  runRoot,
  launch,
}: RecordedRun): Promise<NodeJS.ProcessEnv> {
  const { cwd, waking } = launch;
  return {
    ...process.env,
    ...(waking && (await wakingEnvironment(cwd, waking, { runRoot, ref }))),
  };
}
