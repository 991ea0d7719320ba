import type { RunOptions } from "@awf/client";
import { locate, projectRunRoot } from "@awf/client/coordinator";
import { continueStep } from "@awf/client/internal/next-steps";

/**
 * The command that continues a run which recorded a message but did not wake. Never rejects,
 * because the user would take an error to mean that the message was refused.
 */
export async function continueHint(run: RunOptions, due: boolean): Promise<string[]> {
  const found = await locate(run).catch(() => undefined);
  // In a shared record, a run that is due is woken from elsewhere.
  if (!found || (found.checkout && due)) return [];
  const launch = found.state.start?.launch;
  const base = launch?.remote ? launch.cwd : process.cwd();
  const flags = found.runRoot === projectRunRoot(".") ? [] : ["--run-root", found.runRoot];
  return [`  continue: ${continueStep(found.state, { base, flags }).command}`];
}
