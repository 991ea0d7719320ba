export type StepKind =
  | "turn"
  | "step"
  | "now"
  | "set"
  | "compact"
  | "fork"
  | "human"
  | "post"
  | "emit"
  | "race"
  | "timer"
  | "sleep"
  | "allow"
  | "deadline"
  | "parallel";

/** Records from attempts before these numbers are stale: all of them, or only turns and answers. */
export interface Floors {
  readonly all: number;
  readonly turns: number;
}

export const NO_FLOORS: Floors = { all: 0, turns: 0 };

export function higher(a: Floors, b: Floors): Floors {
  return { all: Math.max(a.all, b.all), turns: Math.max(a.turns, b.turns) };
}

/**
 * A line of the workflow that runs in sequence: the top level, a stage, an item of a `parallel` or
 * a batch of events. It names its steps by what they are and how many such came before, so timing
 * plays no part.
 */
export class Branch {
  readonly path: string;
  /** For the steps from here on. */
  floors: Floors;
  /** When a sibling's failure cancelled it, in an earlier attempt. */
  cancelledAt: number | undefined;
  /** The latest attempt that tried a failure again, before this point. */
  retriedIn = 0;
  /** For the steps after this branch joins the one around it. */
  #afterJoin = NO_FLOORS;
  readonly #counts = new Map<string, number>();

  constructor(path: string, floors: Floors = NO_FLOORS) {
    this.path = path;
    this.floors = floors;
  }

  get hasSteps(): boolean {
    return this.#counts.size > 0;
  }

  /** Whether anything in it was ever done anew. */
  get diverged(): boolean {
    return this.#afterJoin.all + this.#afterJoin.turns > 0;
  }

  /** For example `stage:review/parallel#1[2]/turn:verifier#1`. */
  nextStep(kind: StepKind, subject?: string): string {
    const name = subject === undefined ? kind : `${kind}:${encodeURIComponent(subject)}`;
    const ordinal = (this.#counts.get(name) ?? 0) + 1;
    this.#counts.set(name, ordinal);
    return `${this.path}${name}#${ordinal}`;
  }

  /** A branch that starts here. `path` ends in a slash. */
  fork(path: string): Branch {
    const inner = new Branch(path, this.floors);
    inner.cancelledAt = this.cancelledAt;
    inner.retriedIn = this.retriedIn;
    return inner;
  }

  /** What was tried again was its branch's last word, so only turns past the join can follow it. */
  diverge(floors: Floors): void {
    this.floors = higher(this.floors, { all: floors.all, turns: 0 });
    this.#afterJoin = higher(this.#afterJoin, floors);
    this.retriedIn = Math.max(this.retriedIn, floors.turns);
  }

  join(inner: Branch): void {
    this.floors = higher(this.floors, inner.#afterJoin);
    this.#afterJoin = higher(this.#afterJoin, inner.#afterJoin);
    this.retriedIn = Math.max(this.retriedIn, inner.retriedIn);
  }
}
