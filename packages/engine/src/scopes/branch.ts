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
  /**
   * The recorded step of the stage or item that this branch runs, if an earlier attempt made one.
   */
  readonly owner?: Step;
  /** The branch is a function that awf calls: a `wf.step`'s, a hook or a tool handler. */
  readonly effect?: boolean;
  /** Another item's failure cancelled this branch in an earlier attempt. */
  readonly cancelled?: boolean;
  /**
   * For an item of a keyed list, which may grow: the position in the record at which its `parallel`
   * began.
   */
  readonly listedAt?: number;
  readonly slot?: Slot;
}

/**
 * A part of the workflow whose steps happen in order: the top level, a stage, an item, a child or a
 * pass of the event loop. A branch names each step by its kind, its name and how many such steps
 * came before.
 */
export class Branch {
  /** Empty at the top level. Any other path ends in a slash. */
  readonly path: string;
  readonly parent: Branch | undefined;
  readonly owner: Step | undefined;
  /**
   * Inside a function that awf calls. Such code may take another path each time, so replay does not
   * compare it with the record.
   */
  readonly inEffect: boolean;
  readonly cancelled: boolean;
  readonly listedAt: number | undefined;
  readonly slot: Slot | undefined;
  /**
   * The rank of the latest result that the branch was handed. Infinite once the branch has done new
   * work.
   */
  rank = 0;
  /**
   * The latest result that the branch was handed, if that is an error which was restored without
   * its class.
   */
  lost: LostClass | undefined;
  /** Ends the branch with its recorded error, if it has one. */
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

  /**
   * Notes that the branch has written to the record. Any older result that it gets from now on has
   * moved.
   */
  markNewWork(): void {
    this.rank = Infinity;
  }

  /**
   * Notes that another branch takes over this path, so nothing that this code still does may count.
   */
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
