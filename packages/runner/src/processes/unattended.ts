import { awfHome } from "@awf/client/coordinator";
import { parseRunRef } from "@awf/core";
import { conclude, type EndingView } from "../hosting/conclude.ts";
import type { EndedAttempt } from "../hosting/ended-attempt.ts";
import { exitCodeFor } from "../hosting/exit-code.ts";
import { hostAttempt } from "../hosting/host-attempt.ts";
import type { ProgressView } from "../hosting/progress-view.ts";
import { admitRecorded } from "../hosting/workflow-process.ts";
import { loadConfig, type Settings } from "../loading/load-config.ts";
import type { Warn } from "../loading/load-file.ts";
import type { AttemptPlan } from "../planning/plan.ts";

/** Writes `wake.log`, the output of an attempt that nobody watches. */
export interface AttemptLog {
  readonly warn: Warn;
  /** Called before the workflow loads. */
  begin(): void;
  progress(plan: AttemptPlan): ProgressView;
  ending(plan: AttemptPlan, ended: EndedAttempt): EndingView;
}

export interface Unattended
  extends Pick<AttemptPlan, "launch" | "later" | "timeoutMs" | "runRoot" | "token"> {
  readonly ref: string;
  /** Called once the attempt is in the record. */
  onLoaded?(): void;
  /** Called once the service knows of the attempt too. */
  onStarted?(attempt: number): void;
}

/** Runs an attempt in a process that has no shell, and whose output is a log. Gives its exit code. */
export async function runUnattended(
  { ref, onLoaded, onStarted, ...given }: Unattended,
  log: AttemptLog,
  loaded?: Promise<Settings>,
): Promise<number> {
  const { launch } = given;
  const { workflow: name, id } = parseRunRef(ref);
  const loading = { base: launch.cwd, home: awfHome(), warn: log.warn };
  log.begin();

  const { workflow, events } = await admitRecorded(launch.file, name, loading);
  const settings = await (loaded ?? loadConfig(launch.cwd, loading));
  const plan = { ...given, ...loading, workflow, id, settings };
  const attach: ProgressView["attach"] = ({ record, informed }) => {
    onLoaded?.();
    void informed.then(() => onStarted?.(record.state.attempt));
  };
  const ended = await hostAttempt(plan, { ...log.progress(plan), attach }, events, (forced) =>
    log.ending(plan, forced).showEnding(),
  );
  await conclude(plan, ended, log.ending(plan, ended));
  return exitCodeFor(ended.ending, events.interruptedBy);
}
