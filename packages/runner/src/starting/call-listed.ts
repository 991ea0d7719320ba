// For `awf serve`, whose callers name a workflow and never a file.
import { resolve } from "node:path";
import type { EmitResult, RecordOptions } from "@awf/client";
import { AwfError, isAwfError, type Json, parseRunRef } from "@awf/core";
import { nestingProblem } from "@awf/core/internal";
import { askProject } from "./ask-project.ts";
import type { Started } from "./start.ts";
import { asArgs } from "./start-options.ts";

export interface ListedStart {
  readonly workflow: string;
  readonly id: string;
  readonly args?: unknown;
}

export interface ListedEvent {
  /** `{workflow}/{id}`. */
  readonly run: string;
  readonly event: string;
  readonly data?: unknown;
  readonly eventId?: string;
  /** Create the run, with `args`, if there is none. */
  readonly create?: boolean;
  readonly args?: unknown;
}

/** As `start`. Rejects with `not-listed` unless the configuration's `workflows` has the workflow. */
export async function startListed(
  record: RecordOptions,
  { workflow, id, args }: ListedStart,
): Promise<Started> {
  const { runRoot } = record;
  const handover = { task: "start-listed", runRoot, workflow, id, args: asArgs(args) } as const;
  const { ref, created } = await askProject(handover, projectOf(record), process.env);
  return { ref, created };
}

/** As `emit`. Rejects with `not-listed` unless the run is of a listed workflow, in this record. */
export async function emitListed(
  record: RecordOptions,
  { run, event, data = {}, eventId, create, args }: ListedEvent,
): Promise<EmitResult> {
  const { workflow, id } = parseRunRef(run);
  if (workflow === undefined)
    throw new AwfError("usage", "Give `run` in full here, as {workflow}/{id}.");
  const deep = nestingProblem("The event's data", data);
  if (deep) throw new AwfError("event", deep);
  return askProject(
    {
      ...{ task: "emit-listed", runRoot: record.runRoot, workflow, id },
      event: { event, data: data as Json, eventId },
      create: create ? { args: asArgs(args) } : undefined,
    },
    projectOf(record),
    process.env,
  );
}

/** Whether the error is a refusal that only these calls have, and `@awf/client` does not. */
export function isListingFailure(error: unknown): error is AwfError {
  return isAwfError(error) && ["not-listed", "load", "taken"].includes(error.code);
}

function projectOf({ cwd = ".", store }: RecordOptions): string {
  if (!store) return resolve(cwd);
  throw new AwfError(
    "usage",
    "This server was given a `store`, so it has no project whose workflows it could start. Give it `cwd` instead.",
  );
}
