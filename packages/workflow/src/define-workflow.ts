import type { Ending } from "@awf/core";
import type { Awaitable, WorkflowContext } from "./context.ts";
import type { OutputOf, Schema } from "./schema.ts";

const MARK = Symbol.for("awf.workflow");

export interface WorkflowMeta {
  readonly name: string;
  readonly description?: string;
  readonly version?: string;
}

export type NoArgs = Schema<Record<string, never>>;

export interface Workflow<Args extends Schema = Schema, Value = unknown> {
  readonly meta: WorkflowMeta;
  /** A zod object. Its fields become flags after `--`. */
  readonly args?: Args;
  /** The run's id, unless `--id` gives one. */
  id?(args: OutputOf<Args>): string;
  /** Returns JSON, or nothing. */
  run(wf: WorkflowContext, args: OutputOf<Args>): Awaitable<Value>;
  /** Text to print when the run completes. */
  present?(value: Value, ending: Ending): Awaitable<string>;
  /** Markdown to save as `report.md`, however the attempt ended. */
  report?(value: Value | undefined, ending: Ending): Awaitable<string>;
}

export function defineWorkflow<Args extends Schema = NoArgs, Value = void>(
  workflow: Workflow<Args, Value>,
): Workflow<Args, Value> {
  return Object.assign({ [MARK]: true }, workflow);
}

/** Holds across duplicate installs. */
export function isWorkflow(value: unknown): value is Workflow {
  return typeof value === "object" && value !== null && MARK in value;
}
