import { resolve } from "node:path";
import type { EmitOptions, EmitResult } from "@awf/client";
import {
  clusterFor,
  defaultRunRoot,
  emitAs,
  forWorkers,
  openRecord,
  recordedSchemaProblem,
} from "@awf/client/coordinator";
import { type BareLaunch, loadLimitMs } from "@awf/client/internal";
import { AwfError, type Json, type JsonObject, parseRunRef, runRef } from "@awf/core";
import { eventProblem } from "@awf/engine/internal";
import type { AnyWorkflow } from "@awf/workflow";
import { registerRecord } from "../hosting/register-record.ts";
import { admitWorkflow } from "../hosting/workflow-process.ts";
import { loadConfig } from "../loading/load-config.ts";
import type { LoadOptions } from "../loading/load-file.ts";
import { wakingHere } from "../planning/waking.ts";
import { askProject } from "../starting/ask-project.ts";
import { launchToCreate } from "./emit-to.ts";

type Event = Omit<EmitOptions, "run"> & { readonly data: Json };

/** A run that is named by its workflow's file, with what it takes to create the run. */
export interface Target {
  readonly file: string;
  readonly id: string;
  readonly args: JsonObject;
  /** Absolute. */
  readonly rehearse?: string;
  readonly remote?: boolean;
}

/**
 * Sends an event to a run that exists. The data is checked against the workflow's own schema, in
 * another process, since the file may hang or exit. If the file no longer loads, the less exact
 * schema in the record is used, so the event is not lost.
 */
export function emitToRun(run: string, event: Event): Promise<EmitResult> {
  const { event: name, data } = event;
  return emitAs(
    {
      async problem(launch, ref) {
        if (!launch.events) return undefined;
        const { file, cwd } = launch;
        const { workflow = "" } = parseRunRef(ref);
        const check = { task: "check-event", file, workflow, event: name, data } as const;
        return askProject({ ...check, limitMs: loadLimitMs() }, cwd, process.env).then(
          ({ problem }) => problem,
          () => recordedSchemaProblem(launch, name, data),
        );
      },
    },
    { ...event, run },
  );
}

/** Sends the event to the target's run, and creates the run if the event may start one. */
export async function emitToTarget(
  { file, id, args, rehearse, remote }: Target,
  event: Event,
  loading: LoadOptions,
): Promise<EmitResult> {
  const { cwd = loading.base } = event;
  const bare = { file: resolve(loading.base, file), cwd, args, rehearse, waking: wakingHere() };
  const [{ workflow }, settings] = await inFolder(
    cwd,
    async () => [await admitWorkflow(file, loading), await loadConfig(cwd, loading)] as const,
  );
  return emitToLoaded({ workflow, id, bare, remote, configured: settings.runRoot }, event, loading);
}

interface LoadedTarget extends Pick<Target, "id" | "remote"> {
  readonly workflow: AnyWorkflow;
  /** How the run is launched, if the event creates it. */
  readonly bare: BareLaunch;
  /** The configuration's run root. */
  readonly configured?: string;
}

export async function emitToLoaded(
  { workflow, id, bare, remote, configured }: LoadedTarget,
  event: Event,
  loading: LoadOptions,
): Promise<EmitResult> {
  const { cwd } = bare;
  const problem = await eventProblem(workflow, event.event, event.data);
  if (problem) throw new AwfError("event", problem);

  const runRoot = event.runRoot ?? configured ?? defaultRunRoot(cwd);
  if (remote) await clusterFor({ cwd, runRoot }, "--remote");
  const launch = await launchToCreate(workflow, id, event.event, runRoot, async () =>
    remote ? forWorkers(bare) : bare,
  );
  if (launch) {
    await (await openRecord(runRoot, { create: true })).close();
    registerRecord({ cwd, runRoot, configured }, loading.warn);
  }
  const run = runRef(workflow.meta.name, id);
  return emitAs({ launch, problem: async () => undefined }, { ...event, runRoot, run });
}

/** The user's files must load with the project's folder as the working directory. */
async function inFolder<Value>(folder: string, work: () => Promise<Value>): Promise<Value> {
  const base = process.cwd();
  process.chdir(folder);
  try {
    return await work();
  } finally {
    process.chdir(base);
  }
}
