import { join } from "node:path";
import { addSchedule, admitWorkflow, wakingHere } from "@awf/runner/internal";
import { missingLoginVariables } from "@awf/runner/internal/schedules";
import type { Call } from "../command-line/command.ts";
import { loadingHere } from "../loading/loading-here.ts";
import { warnOfSecondRecord } from "../place/subfolder.ts";
import { type ExecOptions, readRunFlags } from "../running/run-flags.ts";
import { flagArgsOrHelp } from "../running/workflow-args.ts";
import { divertStdout, stderr, stdout } from "../terminal/output.ts";
import { nextLine } from "../terminal/schedule-lines.ts";

type RunFlag =
  | "args"
  | "remote"
  | "budget"
  | "timeout"
  | "maxAgents"
  | "onLimit"
  | "placement"
  | "keepPanes"
  | "sandbox"
  | "rehearse";

export interface AddOptions
  extends Pick<ExecOptions, RunFlag | "file" | "json" | "cwd" | "runRoot"> {
  readonly cron: string;
  readonly tz?: string;
  readonly name?: string;
}

export async function add(options: AddOptions, { passedOn }: Call): Promise<number> {
  const { file, cron, tz, name, remote, json } = options;
  const loading = loadingHere();
  const project = options.cwd ?? loading.base;
  const flags = await readRunFlags(options);
  const here = wakingHere();
  const missingVariables = await missingLoginVariables(project);

  divertStdout();
  process.chdir(project);
  const { workflow } = await admitWorkflow(file, loading);
  const flagArgs = flagArgsOrHelp(file, workflow, passedOn);
  if (!flagArgs) return 0;
  warnOfSecondRecord(options);
  const request = { ...flags, options, workflow, loading, flagArgs, here };
  const added = await addSchedule({ ...request, cron, tz, name, remote });

  if (json) stdout.json([{ v: 1, ...added, missingVariables }]);
  else
    stdout.lines([
      `✓ added the schedule ${added.name}: ${cron} (${added.tz})`,
      nextLine(added.nextAt),
    ]);
  if (missingVariables.length > 0)
    stderr.lines([
      `! Its runs will lack ${missingVariables.join(", ")}, because awf stores no variable's value. Put those that they need in ${join(project, ".env")}.`,
    ]);
  return 0;
}
