import { join } from "node:path";
import { AwfError, runRef } from "@awf/core";
import { loadConfig, recordedRun } from "@awf/runner/internal";
import { saveBacklogCopy } from "../backlog/backlog-copy.ts";
import { type BacklogOptions, planBacklog } from "../backlog/plan-backlog.ts";
import { kebabCase } from "../command-line/command.ts";
import { loadingHere } from "../loading/loading-here.ts";
import { divertStdout, stderr } from "../terminal/output.ts";
import { type RunOptions, runAs } from "./run.ts";

/** The omitted flags of `awf run` mean nothing to the backlog, or need a file in the project. */
type DoOptions = BacklogOptions &
  Omit<RunOptions, "file" | "args" | "remote" | "here" | "fromStage">;

/**
 * Lower than the usual 8, because each agent may run the project's tests, and a laptop cannot run
 * eight at once.
 */
const MAX_AGENTS = "4";

const NEW_RUN_OPTIONS: readonly (keyof BacklogOptions)[] = [
  ...(["task", "from", "check", "noCheck", "setup", "noSetup"] as const),
  ...(["copy", "onto", "runtime", "reviewer", "concurrency", "assume", "noAssume"] as const),
];

/** `awf do`: `awf run` of the backlog template, with its args worked out from the project. */
export async function doTasks(options: DoOptions): Promise<number> {
  const loading = loadingHere();
  if (options.json) divertStdout();
  if (options.continue) return continueRun(options, loading.home);

  const cwd = options.cwd ?? loading.base;
  const settings = await loadConfig(cwd, loading);
  const { args, notes } = await planBacklog(options, cwd, settings);
  stderr.lines(notes);
  const run = { file: saveBacklogCopy(loading.home), args: JSON.stringify(args) };
  const worktreeRoot = settings.worktrees?.root ? undefined : join(loading.home, "worktrees");
  return runAs("run", { maxAgents: MAX_AGENTS, onLimit: "wait", ...options, ...run }, [], {
    worktreeRoot,
  });
}

/**
 * `awf do --continue`. Uses the file that the run started with, which an earlier awf may have
 * written.
 */
async function continueRun(options: DoOptions, home: string): Promise<number> {
  const stray = NEW_RUN_OPTIONS.find((name) => options[name] !== undefined);
  if (stray) {
    const what = stray === "task" ? "a task" : `--${kebabCase(stray)}`;
    throw new AwfError(
      "usage",
      `--continue goes on with the run's own tasks and settings. Leave out ${what}, or start a new run.`,
    );
  }
  // This puts the copy back if it was deleted. With no id, `awf run` lists the runs that there are.
  let file = saveBacklogCopy(home);
  if (options.id !== undefined)
    file = (await recordedRun(runRef("backlog", options.id), options)).launch.file;
  return runAs("run", { ...options, file }, []);
}
