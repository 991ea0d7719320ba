import { qualify } from "@awf/core/internal";
import type { StepHost } from "@awf/engine/internal";
import type { OptionSpec, ScriptOption } from "./script-option.ts";

/** What a script in `steps` receives: the `wf.step` that it replaces. */
export interface StepCall {
  /** The step's name. */
  readonly name: string;
  /** The key of the `wf.call` that the step is in, if any. */
  readonly child?: string;
  /** The step's id in the record, such as `stage:ship/step:push#1`. */
  readonly id: string;
  /** Aborts when the step's scope ends. */
  readonly signal: AbortSignal;
}

/** Any value. It is not `unknown`, which would leave a function's parameter with no type. */
export type StepOutcome = NonNullable<unknown> | null | undefined;

/**
 * Plays one `wf.step`: its value, or a function that returns or throws as the step would. An array
 * counts as a list of scripts, so return an array from a function.
 */
export type StepScript = StepOutcome | ((call: StepCall) => unknown);

export const STEPS: OptionSpec = { option: "steps", noun: "step", example: "undefined" };

/** A script for `push` also applies in a child workflow, or the child would really push. */
export function stepKeyIn(
  scripts: Pick<ScriptOption<StepCall, StepOutcome>, "bestOf">,
  { child, name }: StepCall,
): string | undefined {
  return scripts.bestOf([qualify(child, name), name]);
}

/** Plays each `wf.step` that has a script. One that has none runs its own function. */
export function scriptedSteps(scripts: ScriptOption<StepCall, StepOutcome>): StepHost {
  return {
    run({ real, ...call }) {
      const key = stepKeyIn(scripts, call);
      return key === undefined ? real() : scripts.standIn(key, call);
    },
  };
}
