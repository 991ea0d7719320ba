import type { Ending } from "@awf/core";
import type { Awaitable, WorkflowContext } from "./context.ts";
import type { AnyEventSchemas, EventSchemas, NoEvents } from "./events.ts";
import type { AnySchema, OutputOf, Schema } from "./schema.ts";

const MARK = Symbol.for("awf.workflow");
/** Its stack leads awf to the workflow's file, when `wf.emit` has to create a run of it. */
const DEFINED_AT = Symbol.for("awf.workflow.definedAt");

export interface WorkflowMeta {
  readonly name: string;
  readonly description?: string;
  readonly version?: string;
}

export type NoArgs = Schema<Record<string, never>>;

export interface Workflow<
  Args extends AnySchema = Schema,
  Value = unknown,
  Events extends AnyEventSchemas = EventSchemas,
> {
  readonly meta: WorkflowMeta;
  /** The schema of an object. Its fields become flags after `--`. */
  readonly args?: Args;
  /** The events that its runs take. A run of such a workflow parks when it only waits. */
  readonly events?: Events;
  /** The events that may create a run. Left out, any may. */
  readonly starts?: readonly NoInfer<keyof Events & string>[];
  /**
   * What a wake does when a recorded turn's prompt has been reworded. `"hold"`, the default, waits
   * for `awf upgrade`. `"keep"` keeps the recorded answer, if no step was added, dropped or moved.
   */
  readonly onChange?: "hold" | "keep";
  /** The run's id, unless `--id` gives one. */
  id?(args: OutputOf<Args>): string;
  /** Returns JSON, or nothing. */
  run(wf: WorkflowContext<Events>, args: OutputOf<Args>): Awaitable<Value>;
  /** Text to print when the run completes. */
  present?(value: Value, ending: Ending): Awaitable<string>;
  /** Markdown to save as `report.md`, however the attempt ended. */
  report?(value: Value | undefined, ending: Ending): Awaitable<string>;
}

/** A workflow with schemas of any kind. `Workflow` with no type arguments takes only zod's. */
export interface AnyWorkflow extends Omit<Workflow<AnySchema>, "events" | "run"> {
  readonly events?: AnyEventSchemas;
  // `Pick` has contexts compared by their members. By their type arguments, no two would match.
  run(wf: Pick<WorkflowContext, keyof WorkflowContext>, args: unknown): unknown;
}

export function defineWorkflow<
  const Args extends AnySchema = NoArgs,
  Value = void,
  const Events extends AnyEventSchemas = NoEvents,
>(workflow: Workflow<Args, Value, Events>): Workflow<Args, Value, Events> {
  const defined = Object.assign({ [MARK]: true }, workflow);
  return Object.defineProperty(defined, DEFINED_AT, { value: new Error() });
}

/** Holds across duplicate installs. */
export function isWorkflow(value: unknown): value is Workflow {
  return typeof value === "object" && value !== null && MARK in value;
}
