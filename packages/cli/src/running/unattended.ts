import { awfHome } from "@awf/client/coordinator";
import { AwfError } from "@awf/core";
import { loadConfig, type Settings } from "../loading/load-config.ts";
import { localTime } from "../terminal/local-time.ts";
import { stderr } from "../terminal/output.ts";
import { conclude, exitCodeFor } from "./conclude.ts";
import type { Handover } from "./detach.ts";
import { type AttemptPlan, hostAttempt } from "./host-attempt.ts";
import { type ProgressView, plainView } from "./progress-view.ts";
import { admitWorkflow } from "./workflow-process.ts";

export interface Unattended extends Handover, Pick<AttemptPlan, "token"> {
  /** The workflow that the file must hold, if that is known. */
  readonly name?: string;
  onStarted?(attempt: number): void;
}

/** Runs an attempt in a process that has no shell, and whose output is a log. Gives its exit code. */
export async function runUnattended(
  { name, onStarted, ...given }: Unattended,
  loaded?: Promise<Settings>,
): Promise<number> {
  const { launch, runRoot } = given;
  const loading = { base: launch.cwd, home: awfHome() };
  stderr.lines([`[${localTime(Date.now())}]`]);

  const { workflow, events } = await admitWorkflow(launch.file, loading);
  if (name !== undefined && workflow.meta.name !== name)
    throw new AwfError("usage", `${launch.file} now holds ${workflow.meta.name}, not ${name}.`);
  const settings = await (loaded ?? loadConfig(launch.cwd, loading));
  const plan = { ...given, ...loading, workflow, settings };
  const place = ["--run-root", runRoot];
  const attach: ProgressView["attach"] = ({ record }) => onStarted?.(record.state.attempt);
  const ended = await hostAttempt(plan, { ...plainView(place), attach }, events);
  await conclude(plan, ended, { json: false, place, flags: place });
  return exitCodeFor(ended.ending, events.interruptedBy);
}
