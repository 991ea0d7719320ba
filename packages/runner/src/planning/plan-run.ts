import { resolve } from "node:path";
import { defaultRunRoot } from "@awf/client/coordinator";
import {
  type AskedAttempt,
  AwfError,
  isAwfError,
  type JsonObject,
  messageOf,
  parseRunRef,
} from "@awf/core";
import { nameProblem } from "@awf/core/internal";
import { parseArgs } from "@awf/engine/internal";
import type { Workflow } from "@awf/workflow";
import { loadConfig } from "../loading/load-config.ts";
import type { LoadOptions } from "../loading/load-file.ts";
import { frameLines, userFrames } from "../loading/user-frames.ts";
import { continuedRun } from "./continued-run.ts";
import { type KeptFlags, keptFlags } from "./kept-flags.ts";
import type { AttemptPlan } from "./plan.ts";
import { type FolderOptions, launchHere, requireFolder } from "./recorded-run.ts";
import { newRunId } from "./run-id.ts";
import { combineWaking, type Waking } from "./waking.ts";

/**
 * A `--continue` in any of its forms. A retry differs: it holds the run if the code has changed.
 */
export type Continuing = Exclude<AskedAttempt, { how: "retry" }>;

export interface RunFlags {
  readonly later?: Continuing;
  readonly timeoutMs?: number;
  readonly wholeArgs?: JsonObject;
  readonly kept: KeptFlags;
}

export interface RunRequest extends RunFlags {
  readonly options: FolderOptions & { readonly file: string; readonly id?: string };
  readonly workflow: Workflow;
  readonly loading: LoadOptions;
  /** The args that were given as flags. */
  readonly flagArgs: JsonObject;
  readonly here: Waking;
}

/**
 * Decides which run `awf run` means and how it is launched, and changes to the run's folder.
 * `elsewhere` is true if the run was found in another project's record.
 */
export async function planRun(
  request: RunRequest,
): Promise<{ plan: AttemptPlan; elsewhere: boolean }> {
  const { options, workflow, loading, later, timeoutMs, wholeArgs, flagArgs } = request;
  const { base } = loading;
  const project = options.cwd ?? base;
  const file = resolve(base, options.file);
  const parse = (args: JsonObject) =>
    callUserCode("args schema", base, () => parseArgs(workflow, args));
  const idFrom = (parsed: unknown) => callUserCode("id()", base, () => workflow.id?.(parsed));

  let settings = await loadConfig(project, loading);
  const projectRoot = options.runRoot ?? settings.runRoot ?? defaultRunRoot(project);
  const continued =
    later &&
    (await continuedRun({
      workflow: workflow.meta.name,
      file,
      id: options.id ?? (await parse({ ...wholeArgs, ...flagArgs }).then(idFrom, () => undefined)),
      runRoot: projectRoot,
      anywhere: options.cwd === undefined && options.runRoot === undefined,
    }));
  const recorded = continued && launchHere(continued);
  const runRoot = continued?.runRoot ?? projectRoot;

  const cwd = options.cwd ?? recorded?.cwd ?? base;
  if (cwd !== project) {
    process.chdir(requireFolder(cwd));
    settings = await loadConfig(cwd, loading);
  }
  const args = { ...(wholeArgs ?? (recorded?.args as JsonObject | undefined)), ...flagArgs };
  const parsed = await parse(args);
  const id = continued
    ? parseRunRef(continued.state.ref).id
    : await newId(workflow, options.id, () => idFrom(parsed));

  const waking = combineWaking(request.here, recorded?.waking);
  if (recorded) process.env.PATH = waking.path;
  const launch = { file, cwd, args, ...keptFlags(request.kept, recorded), waking };
  const plan = { ...loading, workflow, id, launch, later, settings, timeoutMs, runRoot };
  return { plan, elsewhere: runRoot !== projectRoot };
}

async function newId(
  workflow: Workflow,
  given: string | undefined,
  own: () => Promise<string | undefined>,
): Promise<string> {
  const id = given ?? (workflow.id ? await own() : newRunId());
  const problem = nameProblem("a run id", id);
  if (id === undefined || problem) throw new AwfError("usage", problem ?? "");
  return id;
}

/**
 * Calls a part of the workflow's definition. An error becomes a refusal that shows the user's line.
 */
async function callUserCode<Value>(
  part: string,
  base: string,
  work: () => Value,
): Promise<Awaited<Value>> {
  try {
    return await work();
  } catch (error) {
    if (isAwfError(error)) throw error;
    const lines = [
      `The workflow's ${part} threw: ${messageOf(error)}`,
      ...frameLines(userFrames(error), base),
    ];
    throw new AwfError("usage", lines.join("\n"), { cause: error });
  }
}
