import type { Launch } from "../entries.ts";
import { type Refusal, refuse } from "../refusal.ts";
import type { RunState } from "../state.ts";
import { nestingProblem } from "../values/nesting.ts";

/**
 * Refuses args that are nested too deeply, unless the run had such args before the limit existed.
 */
export function argsRefusal({ start }: RunState, { args }: Launch): Refusal | undefined {
  const problem = nestingProblem("The args", args);
  if (!problem || nestingProblem("The args", start?.launch.args)) return undefined;
  return refuse("usage", problem);
}
