import type { RunOptions } from "@awf/client";
import { locate, projectRunRoot } from "@awf/client/coordinator";
import { continueStep } from "@awf/client/internal/next-steps";

/** For a run that took a message and did not go on. Never rejects: that would read as a refusal. */
export async function continueHint(run: RunOptions, due: boolean): Promise<string[]> {
  const found = await locate(run).catch(() => undefined);
  // In a shared record, a run that is due is woken from elsewhere.
  if (!found || (found.checkout && due)) return [];
  const launch = found.state.start?.launch;
  const base = launch?.remote ? launch.cwd : process.cwd();
  const flags = found.runRoot === projectRunRoot(".") ? [] : ["--run-root", found.runRoot];
  return [`  continue: ${continueStep(found.state, { base, flags }).command}`];
}
