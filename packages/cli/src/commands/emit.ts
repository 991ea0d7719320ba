import { resolve } from "node:path";
import type { EmitResult, EmitOptions as Sent } from "@awf/client";
import {
  awfHome,
  clusterFor,
  defaultRunRoot,
  emitAs,
  forWorkers,
  openRecord,
  recordedSchemaProblem,
} from "@awf/client/coordinator";
import { AwfError, type Json, parseRunRef, runRef } from "@awf/core";
import { eventProblem } from "@awf/engine";
import { launchToCreate } from "../running/emit-to.ts";
import { readEventData } from "../running/event-data.ts";
import { registerRecord } from "../running/register-record.ts";
import { wakingHere } from "../running/waking.ts";
import { readWholeArgs } from "../running/workflow-args.ts";
import { admitWorkflow } from "../running/workflow-process.ts";
import { headline } from "../terminal/message-lines.ts";
import { divertStdout, stderr, stdout } from "../terminal/output.ts";
import type { PlaceOptions } from "./place.ts";

interface EmitOptions extends PlaceOptions {
  readonly run?: string;
  readonly event: string;
  readonly data?: string;
  readonly eventId?: string;
  readonly target?: string;
  readonly id?: string;
  readonly args?: string;
  readonly rehearse?: string;
  readonly remote?: boolean;
  readonly json?: boolean;
}

type Event = Omit<Sent, "run"> & { readonly data: Json };

export async function emit(options: EmitOptions): Promise<number> {
  const { run, target, id, event: name, eventId, cwd, runRoot, json } = options;
  const stray = (["id", "args", "rehearse", "remote"] as const).find(
    (flag) => options[flag] !== undefined,
  );
  if (target === undefined && stray) throw new AwfError("usage", `--${stray} goes with --target.`);
  if (target !== undefined && id === undefined)
    throw new AwfError("usage", "--target needs --id, the id of the run to send to or create.");

  const event = { event: name, data: await readEventData(options.data), eventId, cwd, runRoot };
  divertStdout();
  const { ref, ...result } =
    target !== undefined && id !== undefined
      ? await toTarget(target, id, event, options)
      : await toRun(run ?? "", event);

  if (json) stdout.json([{ v: 1, ...result }]);
  else if (result.outcome === "refused") stderr.lines([`awf: refused: ${result.why}`]);
  else if (result.outcome === "duplicate") stdout.lines([`✓ ${ref} already has that event`]);
  else stdout.lines([`✓ ${ref}: accepted ${name}`]);
  if (!json && !result.ok && result.outcome === "accepted")
    stderr.lines(headline(`! The event is kept, so do not send it again. ${result.why}`));
  return result.outcome === "refused" ? 1 : 0;
}

/** The workflow's own schema is exact, but a file that no longer loads must not cost the event. */
function toRun(run: string, event: Event): Promise<EmitResult> {
  return emitAs(
    {
      async problem(launch, ref) {
        if (!launch.events) return undefined;
        const workflow = await inFolder(launch.cwd, async () => {
          const loading = { base: launch.cwd, home: awfHome() };
          return (await admitWorkflow(launch.file, loading)).workflow;
        }).catch(() => undefined);
        return workflow && workflow.meta.name === parseRunRef(ref).workflow
          ? eventProblem(workflow, event.event, event.data)
          : recordedSchemaProblem(launch, event.event, event.data);
      },
    },
    { ...event, run },
  );
}

async function toTarget(
  file: string,
  id: string,
  event: Event,
  options: EmitOptions,
): Promise<EmitResult> {
  const base = process.cwd();
  const { cwd = base } = options;
  const loading = { base, home: awfHome() };
  const bare = {
    file: resolve(base, file),
    cwd,
    args: readWholeArgs(options.args),
    rehearse: options.rehearse && resolve(base, options.rehearse),
    waking: wakingHere(),
  };
  const { loadConfig } = await import("../loading/load-config.ts");
  const [{ workflow }, { runRoot: configured }] = await inFolder(
    cwd,
    async () => [await admitWorkflow(file, loading), await loadConfig(cwd, loading)] as const,
  );
  const problem = await eventProblem(workflow, event.event, event.data);
  if (problem) throw new AwfError("event", problem);

  const runRoot = options.runRoot ?? configured ?? defaultRunRoot(cwd);
  if (options.remote) await clusterFor({ cwd, runRoot }, "--remote");
  const launch = await launchToCreate(workflow, id, event.event, runRoot, async () =>
    options.remote ? forWorkers(bare) : bare,
  );
  if (launch) {
    await (await openRecord(runRoot, { create: true })).close();
    registerRecord({ cwd, runRoot, configured });
  }
  const run = runRef(workflow.meta.name, id);
  return emitAs({ launch, problem: async () => undefined }, { ...event, runRoot, run });
}

/** The user's files load in the folder where they run. */
async function inFolder<Value>(folder: string, work: () => Promise<Value>): Promise<Value> {
  const base = process.cwd();
  process.chdir(folder);
  try {
    return await work();
  } finally {
    process.chdir(base);
  }
}
