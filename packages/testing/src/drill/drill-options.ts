import { checkOptionNames } from "@awf/engine/internal";
import type { AnyEventSchemas, EventSchemas } from "@awf/workflow";
import { GOING_ON_OPTIONS, OPTIONS, type TestOptions } from "../test-options.ts";

/**
 * The options of `drillWorkflow`: those of `testWorkflow`, except the ones for an `earlier` run.
 */
export interface DrillOptions<Args, Events extends AnyEventSchemas = EventSchemas>
  extends Omit<TestOptions<Args, Events>, (typeof GOING_ON_OPTIONS)[number]> {
  /**
   * In the first pass, a step with no script runs its own function. With `cwd`, so do commands,
   * checks, worktrees and landings. Later passes reuse the values. Default: `false`.
   *
   * @example
   * ```ts
   * await drillWorkflow(flow, { agents, cwd: "/tmp/scratch-repository", realSteps: true });
   * ```
   */
  readonly realSteps?: boolean;
}

export const DRILL_OPTIONS: readonly string[] = [
  ...OPTIONS.filter((name) => !GOING_ON_OPTIONS.some((other) => other === name)),
  "realSteps",
];

export function checkDrillOptions(what: string, options: unknown): void {
  checkOptionNames(what, options, DRILL_OPTIONS);
  const { realSteps = false } = options as DrillOptions<unknown>;
  if (typeof realSteps !== "boolean") throw new Error("`realSteps` is true or false.");
}
