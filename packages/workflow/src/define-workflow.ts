import type { Ending } from "@awf/core";
import type { Awaitable, WorkflowContext } from "./context.ts";
import type { AnyEventSchemas, EventSchemas, NoEvents } from "./events.ts";
import type { AnySchema, OutputOf, Schema } from "./schema.ts";

const MARK = Symbol.for("awf.workflow");
/**
 * Holds an `Error` whose stack shows the workflow's file, which `wf.emit` needs to create a run.
 */
const DEFINED_AT = Symbol.for("awf.workflow.definedAt");

/** Names and describes a workflow. */
export interface WorkflowMeta {
  /**
   * The first half of each run's name, `{name}/{id}`. It has up to 128 letters, digits and
   * `. _ @ -`, and starts with a letter or a digit.
   */
  readonly name: string;
  /** One line that says what the workflow does. */
  readonly description?: string;
  /** A version of your own, which awf records with each attempt. */
  readonly version?: string;
}

/** The args of a workflow that declares none. */
export type NoArgs = Schema<Record<string, never>>;

/** A workflow's definition. Make one with `defineWorkflow`. */
export interface Workflow<
  Args extends AnySchema = Schema,
  Value = unknown,
  Events extends AnyEventSchemas = EventSchemas,
> {
  /** The workflow's name and description. */
  readonly meta: WorkflowMeta;
  /**
   * The schema of the workflow's arguments, which must be an object. Each field is a flag after
   * `--`, as in `awf run hello.ts -- --name team`.
   */
  readonly args?: Args;
  /**
   * The schema of each event that a run accepts, by the event's name. A run of a workflow with
   * events parks whenever it only waits.
   */
  readonly events?: Events;
  /** The events that may create a run. Default: all of them. */
  readonly starts?: readonly NoInfer<keyof Events & string>[];
  /**
   * What a wake does if you have reworded the prompt of a recorded turn. `"hold"`, the default,
   * holds the run until `awf upgrade`. `"keep"` keeps the recorded answer, provided that no step
   * was added, dropped or moved.
   */
  readonly onChange?: "hold" | "keep";
  /** Returns the run's id, unless `--id` gives one. Default: awf makes one up. */
  id?(args: OutputOf<Args>): string;
  /** Your code. It runs from the top in every attempt, and returns JSON or nothing. */
  run(wf: WorkflowContext<Events>, args: OutputOf<Args>): Awaitable<Value>;
  /** Returns the text to print when the run completes. */
  present?(value: Value, ending: Ending): Awaitable<string>;
  /** Returns Markdown to save as `report.md`, however the attempt ended. */
  report?(value: Value | undefined, ending: Ending): Awaitable<string>;
}

/**
 * A workflow whose schemas may be of any kind. `Workflow` with no type arguments accepts only
 * zod's.
 */
export interface AnyWorkflow extends Omit<Workflow<AnySchema>, "events" | "run"> {
  /** The schema of each event that a run accepts, by the event's name. */
  readonly events?: AnyEventSchemas;
  /**
   * The workflow's code. `Pick` makes TypeScript compare contexts by their members, because no two
   * would match by their type arguments.
   */
  run(wf: Pick<WorkflowContext, keyof WorkflowContext>, args: unknown): unknown;
}

/**
 * Defines a workflow. Make the result your file's default export, and start it with `awf run`.
 * TypeScript infers the types of the args, the events and the value.
 *
 * @example
 * ```ts
 * export default defineWorkflow({
 *   meta: { name: "explain" },
 *   args: z.object({ file: z.string() }),
 *   async run(wf, { file }) {
 *     const reader = await wf.agents.open({ key: "reader", runtime: "claude" });
 *     const { outcome } = await reader.run({ prompt: `Explain ${file} in one line.` });
 *     return outcome.answered ? outcome.value : wf.stop(outcome.reason);
 *   },
 * });
 * ```
 */
export function defineWorkflow<
  const Args extends AnySchema = NoArgs,
  Value = void,
  const Events extends AnyEventSchemas = NoEvents,
>(workflow: Workflow<Args, Value, Events>): Workflow<Args, Value, Events> {
  const defined = Object.assign({ [MARK]: true }, workflow);
  return Object.defineProperty(defined, DEFINED_AT, { value: new Error() });
}

/** Whether `defineWorkflow` made this value, in any copy of this package. */
export function isWorkflow(value: unknown): value is Workflow {
  return typeof value === "object" && value !== null && MARK in value;
}
