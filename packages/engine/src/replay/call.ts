import type { Step, StepKind, StepOf } from "@awf/core/internal";
import type { ErrorClass } from "@awf/workflow";
import type { Reach } from "../assumptions/gate.ts";

/** A `wf` call. With its branch and its count there, this names its step. */
export interface Call<Kind extends StepKind> {
  readonly kind: Kind;
  readonly name?: string;
  /** In place of the next id in the branch. */
  readonly id?: string;
  /** What the code asks for, where a later attempt must ask for the same. */
  readonly fingerprint?: string;
  /** What a person reads of a fingerprint that is a hash. */
  readonly text?: string;
  readonly reach?: Reach;
}

/** `misfit` finishes the sentence "It cannot be reused: …". */
export type Restored<Value> = { readonly value: Value } | { readonly misfit: string };

/** What `work` gives when someone else has recorded its result, for `restore` to hand over. */
export const AS_RECORDED: unique symbol = Symbol("as recorded");

export interface Durable<Kind extends StepKind, Value> {
  /** Makes what the code is handed from the recorded result. */
  restore(step: StepOf<Kind>): Restored<Value> | Promise<Restored<Value>>;
  /** Must record its result. What it throws is recorded for it. */
  work(id: string, unfinished: StepOf<Kind> | undefined): Promise<Value | typeof AS_RECORDED>;
  /** What a preview hands the code in place of the result of work. */
  readonly standIn?: Value;
  /** The workflow's own classes, for a recorded error. */
  readonly errors?: readonly ErrorClass[];
  /** Ends a `--continue` that may not redo a misfit. */
  refuse?(misfit: string): never;
}

export interface Immediate<Kind extends StepKind, Value> {
  restore(step: StepOf<Kind>, childrenOf: (step: Step) => Step[]): Value;
  /** Records its result with `Replay.record`. */
  work(id: string): Value;
}
