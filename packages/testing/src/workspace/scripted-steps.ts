import { qualify } from "@awf/core/internal";
import type { StepHost } from "@awf/engine/internal";
import type { OptionSpec, ScriptOption } from "./script-option.ts";

/** The `wf.step` that a script stands in for. */
export interface StepCall {
  readonly name: string;
  /** The key of the `wf.call` that it is in, if any. */
  readonly child?: string;
  /** Its place in the record, such as `stage:ship/step:push#1`. */
  readonly id: string;
  /** Aborts when the step's scope ends. */
  readonly signal: AbortSignal;
}

/** Any value. It is not `unknown`, which would leave a function's parameter with no type. */
export type StepOutcome = NonNullable<unknown> | null | undefined;

/** What a function throws, the step throws. An array is a list of scripts: return one from a function. */
export type StepScript = StepOutcome | ((call: StepCall) => unknown);

export const STEPS: OptionSpec = { option: "steps", noun: "step", example: "undefined" };

/** A script for `push` must hold in a child too, or the child would really push. */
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
