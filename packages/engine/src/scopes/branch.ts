import { formatStepId, parseStepId, type Step, type StepKind } from "@awf/core/internal";
import type { LostClass } from "../replay/thrown.ts";

/** An item's place among those that `concurrency` lets run. */
export interface Slot {
  readonly isFree: boolean;
  /** Lets another item run. */
  free(): void;
  takeAgain(): Promise<void>;
}

export interface BranchOptions {
  readonly parent?: Branch;
  /** The record of the stage or item whose code this is, if an earlier attempt made one. */
  readonly owner?: Step;
  /** It is a function that awf calls: a `wf.step`'s, a hook or a tool handler. */
  readonly effect?: boolean;
  /** Another item's failure cancelled it in an earlier attempt. */
  readonly cancelled?: boolean;
  /** On an item of a list that may grow: the position at which its `parallel` began. */
  readonly listedAt?: number;
  readonly slot?: Slot;
}

/**
 * A line of the workflow that runs in sequence: the top level, a stage, an item of a `parallel` or
 * a pass of the event loop. It names its steps by what they are and how many such came before.
 */
export class Branch {
  /** Empty at the top level. Any other ends in a slash. */
  readonly path: string;
  readonly parent: Branch | undefined;
  readonly owner: Step | undefined;
  /** An effect may take another path each time, so no replay holds it to the record. */
  readonly inEffect: boolean;
  readonly cancelled: boolean;
  readonly listedAt: number | undefined;
  readonly slot: Slot | undefined;
  /** Of the latest result that it was handed. Infinite once it has done new work. */
  rank = 0;
  /** The latest result that it was handed, if that is an error which came back without its class. */
  lost: LostClass | undefined;
  /** Ends it with the error that it ended with before, if it has one. */
  failAgain: (() => void) | undefined;
  #isRewound = false;
  readonly #counts = new Map<string, number>();

  constructor(path: string, options: BranchOptions = {}) {
    const { parent, owner, effect, cancelled, listedAt, slot } = options;
    this.path = path;
    this.parent = parent;
    this.owner = owner;
    this.inEffect = effect ?? parent?.inEffect ?? false;
    this.cancelled = cancelled === true || parent?.cancelled === true;
    this.listedAt = listedAt;
    this.slot = slot;
  }

  /** It has written to the record, so each older result that it gets from now on has moved. */
  markNewWork(): void {
    this.rank = Infinity;
  }

  /** Another branch takes over its path, so nothing that its code still does may count. */
  markRewound(): void {
    this.#isRewound = true;
  }

  get isRewound(): boolean {
    return this.#isRewound || this.parent?.isRewound === true;
  }

  get inItem(): boolean {
    return this.chain.some(({ path }) => parseStepId(path).kind === "item");
  }

  /** This branch and those around it, innermost first. */
  get chain(): Branch[] {
    return [this, ...(this.parent?.chain ?? [])];
  }

  /** For example `stage:review/parallel#1[2]/turn:verifier#1`. */
  nextStep(kind: StepKind, name?: string): string {
    const key = `${kind}:${name}`;
    const count = (this.#counts.get(key) ?? 0) + 1;
    this.#counts.set(key, count);
    return formatStepId({ branch: this.path, kind, name, count });
  }

  fork(path: string, options?: Omit<BranchOptions, "parent">): Branch {
    return new Branch(path, { ...options, parent: this });
  }
}
