import type { BareLaunch, PreviewHandover } from "@awf/client/internal";
import { type AskedAttempt, AwfError } from "@awf/core";
import type { RewindPreview, UpgradePreview } from "@awf/engine/internal";
import { wakingHere } from "../planning/waking.ts";
import { askProcess } from "./ask-process.ts";

/** A run, and the code to compare with its record. */
export interface Previewed {
  readonly ref: string;
  readonly launch: BareLaunch;
  readonly runRoot: string;
  /** The preview's environment. Default: this process's. */
  readonly env?: NodeJS.ProcessEnv;
}

/** What the attempt would redo. Changes nothing. */
export function previewAttempt(
  { env, ...run }: Previewed,
  asked: AskedAttempt,
): Promise<RewindPreview> {
  return inOwnProcess({ ...run, task: "rewind", asked }, env);
}

/** Has the run adopt its workflow's code, unless `dryRun`. Rejects if the upgrade is refused. */
export function adoptCode({ env, ...run }: Previewed, dryRun: boolean): Promise<UpgradePreview> {
  return inOwnProcess({ ...run, task: "upgrade", dryRun }, env);
}

/**
 * A preview runs whatever code the workflow has outside its steps. It gets its own process, so that
 * its output, module state and late errors cannot reach the real attempt or another run's preview.
 */
function inOwnProcess<Result>(handover: PreviewHandover, env: Previewed["env"]): Promise<Result> {
  const { ref, launch } = handover;
  return askProcess(handover, { ...wakingHere(), cwd: launch.cwd, env }, () => {
    const problem = `${launch.file} ended its process while ${ref} was being replayed.`;
    return new AwfError("usage", `${problem} AWF_DEBUG=1 shows its standard error.`);
  });
}
