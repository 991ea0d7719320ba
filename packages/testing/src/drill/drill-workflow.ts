import type { AnyEventSchemas, AnySchema, InputOf, Workflow } from "@awf/workflow";
import { drill } from "./drill.ts";
import { checkDrillOptions, type DrillOptions } from "./drill-options.ts";
import type { DrillReport } from "./report.ts";

/**
 * Runs a workflow on scripts, as `testWorkflow` does. Then it runs it again with a crash after every
 * entry, a park at every wait, a usage limit at every turn, and each question left unanswered.
 * It runs no real step or command unless you give `realSteps`.
 *
 * @example
 * const { faults } = await drillWorkflow(flow, { agents: { writer: answer("Done.") } });
 * expect(faults).toEqual([]);
 */
export async function drillWorkflow<Args extends AnySchema, Value, Events extends AnyEventSchemas>(
  workflow: Workflow<Args, Value, Events>,
  options: DrillOptions<InputOf<Args>, NoInfer<Events>> = {},
): Promise<DrillReport> {
  checkDrillOptions("drillWorkflow", options);
  return drill({ workflow: workflow as unknown as Workflow }, options as object);
}
