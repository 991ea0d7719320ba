import { resolve } from "node:path";
import { askProject, type StartAnswer } from "./ask-project.ts";
import { checkStartOptions, type StartOptions } from "./start-options.ts";

/** The result of `start`. */
export interface Started {
  /** The run's name, `{workflow}/{id}`, as `@awf/client` and the `awf` command take it. */
  readonly ref: string;
  /** False if a run with this id already existed. Nothing was started then, whatever its status. */
  readonly created: boolean;
}

/**
 * Starts a run in the background, as `awf run --detach` does, and resolves once the run is in the
 * record. The run outlives this process, and none of the workflow's code is loaded here. `@awf/cli`
 * must be installed.
 *
 * Rejects with the code `usage` if an option is wrong, the file does not load, or the args do not
 * fit.
 *
 * @example
 * ```ts
 * const { ref, created } = await start({ file: "review.ts", id: "pr-42", args: { pr: 42 } });
 * console.log(created ? `Started ${ref}` : `${ref} was started earlier`);
 * ```
 */
export async function start(options: StartOptions): Promise<Started> {
  const { ref, created } = await startFile(options);
  return { ref, created };
}

export async function startFile(options: StartOptions): Promise<StartAnswer> {
  const { file, cwd = ".", runRoot, env, run } = checkStartOptions(options);
  const handover = { task: "start-file", file, runRoot, run } as const;
  return askProject(handover, resolve(cwd), { ...process.env, ...env });
}
