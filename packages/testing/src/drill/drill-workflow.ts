import type { AnyEventSchemas, AnySchema, InputOf, Workflow } from "@awf/workflow";
import { drill } from "./drill.ts";
import { checkDrillOptions, type DrillOptions } from "./drill-options.ts";
import type { DrillReport } from "./report.ts";

/**
 * Finds what a crash or a wake would break in a workflow. The first pass runs the workflow on
 * scripts, as `testWorkflow` does. Later passes repeat it with a crash after every entry, a park at
 * every wait, a usage limit at every turn, and each question left unanswered.
 *
 * No real step or command runs unless you give `realSteps`. The faults are in the report: this
 * rejects only if the options, the args or the workflow's definition are wrong.
 *
 * @example
 * ```ts
 * const { faults } = await drillWorkflow(flow, { agents: { writer: answer("Done.") } });
 * expect(faults).toEqual([]);
 * ```
 */
export async function drillWorkflow<Args extends AnySchema, Value, Events extends AnyEventSchemas>(
  workflow: Workflow<Args, Value, Events>,
  options: DrillOptions<InputOf<Args>, NoInfer<Events>> = {},
): Promise<DrillReport> {
  checkDrillOptions("drillWorkflow", options);
  return drill({ workflow: workflow as unknown as Workflow }, options as object);
}
