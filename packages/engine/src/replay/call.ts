import type { Step, StepKind, StepOf } from "@awf/core/internal";
import type { ErrorClass } from "@awf/workflow";
import type { Reach } from "../assumptions/gate.ts";

/** A `wf` call. Its kind and name, with its branch and its count there, make the id of its step. */
export interface Call<Kind extends StepKind> {
  readonly kind: Kind;
  readonly name?: string;
  /** Overrides the next id in the branch. */
  readonly id?: string;
  /** What the code asks for, such as a prompt. A later attempt must ask for the same. */
  readonly fingerprint?: string;
  /** The readable text behind a fingerprint that is a hash. */
  readonly text?: string;
  readonly reach?: Reach;
}

/** `misfit` finishes the sentence "It cannot be reused: …". */
export type Restored<Value> = { readonly value: Value } | { readonly misfit: string };

/**
 * `work` returns this when something else has recorded the result. `restore` then supplies the
 * value.
 */
export const AS_RECORDED: unique symbol = Symbol("as recorded");

export interface Durable<Kind extends StepKind, Value> {
  /** Makes what the code is handed from the recorded result. */
  restore(step: StepOf<Kind>): Restored<Value> | Promise<Restored<Value>>;
  /** Must record its own result. Replay records any error that it throws. */
  work(id: string, unfinished: StepOf<Kind> | undefined): Promise<Value | typeof AS_RECORDED>;
  /** What a preview hands the code in place of the result of work. */
  readonly standIn?: Value;
  /** The workflow's own error classes, for restoring a recorded error. */
  readonly errors?: readonly ErrorClass[];
  /**
   * Throws when `--continue` meets a recorded value that does not fit, and may not redo the step.
   */
  refuse?(misfit: string): never;
}

export interface Immediate<Kind extends StepKind, Value> {
  restore(step: StepOf<Kind>, childrenOf: (step: Step) => Step[]): Value;
  /** Records its result with `Replay.record`. */
  work(id: string): Value;
}
