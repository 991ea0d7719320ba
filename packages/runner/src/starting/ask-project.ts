import type { EmitResult } from "@awf/client";
import { loadLimitMs, type ProjectHandover, whyNotLoaded } from "@awf/client/internal";
import { AwfError } from "@awf/core";
import { isFolder } from "@awf/files/internal";
import pLimit from "p-limit";
import { inheritable } from "../planning/waking.ts";
import { askProcess } from "../processes/ask-process.ts";
import type { Retried } from "../resuming/retry-detached.ts";
import type { Upgraded } from "../resuming/upgrade-recorded.ts";
import { findAwf } from "./find-awf.ts";

/** The workflow loads twice: once to plan the run, and once in the run's own process. */
export function startLimitMs(env?: NodeJS.ProcessEnv): number {
  return 2 * loadLimitMs(env);
}

/** Limits the processes, because one for each call in a burst could exhaust the memory. */
const limit = pLimit(4);

export interface StartAnswer {
  readonly ref: string;
  /** False if the run was there already. */
  readonly created: boolean;
  readonly runRoot: string;
}

export interface ProjectAnswers {
  "start-file": StartAnswer;
  "start-listed": StartAnswer;
  "emit-listed": EmitResult;
  "check-event": { readonly problem?: string };
  "retry-run": Retried;
  "upgrade-run": Upgraded;
}

/** Has a new process do the task in the folder `project`, with `env` for any run that it starts. */
export async function askProject<Task extends ProjectHandover>(
  handover: Task,
  project: string,
  env: NodeJS.ProcessEnv,
): Promise<ProjectAnswers[Task["task"]]> {
  if (!isFolder(project))
    throw new AwfError("usage", `The project's folder, ${project}, does not exist.`);
  const awf = findAwf(project, process.env.PATH);
  const what = "file" in handover ? handover.file : "a listed file";
  const options = { node: process.execPath, awf, cwd: project, env: inheritable(env) };
  const { limitMs = startLimitMs(env) } = handover;
  return limit(() => {
    const began = performance.now();
    return askProcess<ProjectAnswers[Task["task"]]>({ ...handover, limitMs }, options, () => {
      const account = `the process for ${what} ended. AWF_DEBUG=1 shows its standard error.`;
      return new AwfError("load", whyNotLoaded(account, performance.now() - began, limitMs));
    });
  });
}
