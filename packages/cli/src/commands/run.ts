import { runRef } from "@awf/core";
import { admitWorkflow, planRun, type RunFlags, wakingHere } from "@awf/runner/internal";
import type { Call } from "../command-line/command.ts";
import { loadingHere } from "../loading/loading-here.ts";
import { placeFlags } from "../place/flags.ts";
import { warnOfSecondRecord } from "../place/subfolder.ts";
import { offerToKeep } from "../rewinding/consent.ts";
import { dryRun } from "../rewinding/dry-run.ts";
import { runInBackground } from "../running/background.ts";
import { runAndShow } from "../running/run-and-show.ts";
import { type ExecOptions, readRunFlags } from "../running/run-flags.ts";
import { flagArgsOrHelp } from "../running/workflow-args.ts";
import { atTerminal } from "../terminal/ask.ts";
import { divertStdout } from "../terminal/output.ts";

export interface RunOptions extends ExecOptions {
  readonly afk?: boolean;
}

export function run(options: RunOptions, call: Call): Promise<number> {
  return runAs("run", options, call.passedOn);
}

export function exec(options: ExecOptions, call: Call): Promise<number> {
  return runAs("exec", options, call.passedOn);
}

/** `passedOn` is the workflow's own flags. `kept` is what the run records beyond its flags. */
export async function runAs(
  command: "run" | "exec",
  options: RunOptions,
  passedOn: readonly string[],
  kept: RunFlags["kept"] = {},
): Promise<number> {
  const { timeout, json = false, afk = false } = options;
  const loading = loadingHere();
  const { base } = loading;
  const given = await readRunFlags(options);
  const here = wakingHere();
  const ownPlace = placeFlags(options);

  if (json) divertStdout();
  process.chdir(options.cwd ?? base);
  const { workflow, events } = await admitWorkflow(options.file, loading);
  const flagArgs = flagArgsOrHelp(options.file, workflow, passedOn);
  if (!flagArgs) return 0;
  const request = {
    ...given,
    kept: { ...given.kept, ...kept },
    options,
    workflow,
    loading,
    flagArgs,
    here,
  };
  const { plan: planned, elsewhere } = await planRun(request);
  const { id, launch, runRoot } = planned;
  const place = elsewhere ? ["--run-root", runRoot] : ownPlace;

  let { later } = given;
  if (later) {
    const previewed = { ref: runRef(workflow.meta.name, id), launch, runRoot };
    if (options.dryRun) return dryRun(previewed, later, json);
    if (command === "run" && !json && !afk && atTerminal())
      later = await offerToKeep(previewed, later);
  }
  if (!later) warnOfSecondRecord(options);
  const plan = { ...planned, later };
  if (options.here) return runInBackground(plan, { json, place });
  const flags = [
    ...(timeout === undefined ? [] : ["--timeout", timeout]),
    ...(afk ? ["--afk"] : []),
    ...(json ? ["--json"] : []),
    ...place,
  ];
  return runAndShow(plan, events, { ...options, json, command, base, place, flags });
}
