import type { Workflow, WorkflowContext } from "./context.ts";
import type { AnyEventSchemas, NoEvents } from "./events.ts";
import type { AnySchema, Schema } from "./schema.ts";

const MARK = Symbol.for("awf.workflow");
/**
 * Holds an `Error` whose stack shows the workflow's file, which `wf.emit` needs to create a run.
 */
const DEFINED_AT = Symbol.for("awf.workflow.definedAt");

/** The args of a workflow that declares none. */
export type NoArgs = Schema<Record<string, never>>;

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
