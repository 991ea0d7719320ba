import type { Clock } from "@awf/core";
import { rankOf } from "@awf/core/internal";
import type { Restart } from "../attempt/restart.ts";
import type { Activity } from "../scopes/activity.ts";
import type { Branch } from "../scopes/branch.ts";
import type { Scope } from "../scopes/scope.ts";
import { Countdown } from "./countdown.ts";
import type { Progress } from "./progress.ts";
import type { Admission, Arbiter, Stuck, Waiter } from "./waiter.ts";

/** How long the end of an item waits for other writes to join it. */
const GATHER_MS = 5;

export interface SequencerDeps {
  readonly clock: Clock;
  readonly activity: Activity;
  readonly progress: Progress;
  readonly arbiter: Arbiter;
  readonly restart: Pick<Restart, "hasBegun" | "drained">;
  readonly root: Branch;
  /** There is nothing to replay. */
  readonly startsCaughtUp: boolean;
  /** How long code that is busy outside `wf` may delay the first new work of other branches. */
  readonly graceMs: number;
  /** How long a stuck call waits for the code to reach the step in its way. */
  readonly patienceMs: number;
  /** Called once the attempt is held, and nothing is under way any more. */
  onHeld(): void;
}

/** What cuts a wait short. */
type Lifetime = Pick<Scope, "onEnd"> & { readonly end: unknown };

interface Queued {
  readonly waiter: Waiter;
  release(admission?: Admission): void;
}

interface QueuedResult extends Queued {
  readonly rank: number;
  /** This attempt has just recorded the result. */
  readonly fresh: boolean;
}

/**
 * Hands results to the code one at a time, in the order of the record, and lets no new work start
 * until the code has caught up. Each result gets its own tick of Node's event loop. So in every
 * attempt, the calls that follow from one result are counted before those that follow from the
 * next.
 */
export class Sequencer {
  /** Resolves when new work may first start. */
  readonly caughtUp: Promise<void>;
  readonly #deps: SequencerDeps;
  /** Sorted by rank. */
  readonly #results: QueuedResult[] = [];
  readonly #workers = new Set<Queued>();
  readonly #readers = new Set<() => void>();
  readonly #tick: Countdown;
  readonly #grace: Countdown;
  readonly #patience: Countdown;
  #isCaughtUp = false;
  #resolveCaughtUp = (): void => undefined;

  constructor(deps: SequencerDeps) {
    this.#deps = deps;
    this.caughtUp = new Promise((resolve) => {
      this.#resolveCaughtUp = resolve;
    });
    const countdown = (ms: number): Countdown =>
      new Countdown(deps.clock, deps.activity, ms, () => this.#step());
    this.#tick = countdown(0);
    this.#grace = countdown(deps.graceMs);
    this.#patience = countdown(deps.patienceMs);
    deps.activity.onLeave(() => this.recheck());
    if (deps.startsCaughtUp) this.#catchUp();
  }

  /** Whether a call is stuck, and the code may still reach the step in its way. */
  get waitsForCode(): boolean {
    return this.#patience.running;
  }

  /** The calls that are waiting for permission to start their work. */
  get workers(): Waiter[] {
    return [...this.#workers].map(({ waiter }) => waiter);
  }

  /** Resolves when this result's turn has come, or when `scope` ends. */
  async result(waiter: Waiter, fresh: boolean, scope: Lifetime): Promise<void> {
    const results = this.#results;
    const rank = waiter.step ? rankOf(waiter.step) : Infinity;
    await this.#wait(scope, (release) => {
      const queued = { waiter, rank, fresh, release };
      results.splice(results.findLastIndex((other) => other.rank <= rank) + 1, 0, queued);
      return () => results.splice(results.indexOf(queued), 1);
    });
  }

  /**
   * Resolves when the call may do its work, or when `scope` ends. Returns nothing if it may
   * start at once.
   */
  work(waiter: Waiter, scope: Lifetime): Promise<Admission> | undefined {
    if (waiter.branch.inEffect) return undefined;
    const open = this.#isCaughtUp && !this.#isStopping;
    if (open && !this.#ahead(waiter) && this.#results.every(({ fresh }) => fresh)) return undefined;
    return this.#wait(scope, (release) => {
      const queued = { waiter, release };
      this.#workers.add(queued);
      return () => this.#workers.delete(queued);
    });
  }

  /** Resolves when an agent may read its messages and the code has been handed all that is ready. */
  async input(signal: AbortSignal): Promise<void> {
    await this.#wait(lifetimeOf(signal), (release) => {
      this.#readers.add(release);
      return () => this.#readers.delete(release);
    });
  }

  /**
   * Resolves once the code has been handed the new results that are queued now, or after
   * `GATHER_MS`. Returns nothing if none is queued. Each result tends to lead to a write, so a
   * write that waits for this shares one commit with them all.
   */
  afterFreshResults(): Promise<void> | undefined {
    const { clock } = this.#deps;
    const last = this.#results.findLast((result) => result.fresh && this.#isReady(result));
    if (!last) return undefined;
    const until = clock.now() + GATHER_MS;
    let turnsLeft = this.#results.length;
    return new Promise((resolve) => {
      const recheck = (): void => {
        const waits = turnsLeft-- >= 0 && clock.now() < until && this.#results.includes(last);
        if (waits) clock.at(clock.now(), recheck);
        else resolve();
      };
      recheck();
    });
  }

  /** Call when something has changed that a waiting call may depend on. */
  recheck(): void {
    const waiting = this.#results.length + this.#workers.size + this.#readers.size > 0;
    if (waiting || this.#isStopping || this.#patience.running) this.#tick.restartIfOver();
  }

  close(): void {
    for (const countdown of [this.#tick, this.#grace, this.#patience]) countdown.close();
  }

  /** The attempt ends once the work under way has finished. */
  get #isStopping(): boolean {
    return this.#deps.arbiter.isHeld || this.#deps.restart.hasBegun;
  }

  /** `enqueue` returns the function that takes the call out of its queue again. */
  #wait(
    lifetime: Lifetime,
    enqueue: (release: (admission?: Admission) => void) => () => unknown,
  ): Promise<Admission> {
    if (lifetime.end) return Promise.resolve("work");
    return new Promise((resolve) => {
      const release = (admission: Admission = "work"): void => {
        unsubscribe();
        dequeue();
        resolve(admission);
        this.recheck();
      };
      const dequeue = enqueue(release);
      const unsubscribe = lifetime.onEnd(() => release());
      this.recheck();
    });
  }

  /** Does one thing and returns. Any change that this causes schedules another call. */
  #step(): void {
    const { activity, arbiter } = this.#deps;
    const next = this.#results.find((result) => this.#isReady(result));
    if (next) {
      if (!next.fresh) this.#patience.reset();
      next.release();
    } else if (this.#isStopping) {
      this.#grace.reset();
      this.#patience.reset();
      if (arbiter.isHeld && !activity.busy) this.#deps.onHeld();
      else if (!arbiter.isHeld && !activity.wouldLoseWork) this.#deps.restart.drained();
    } else if (activity.working && (!this.#isCaughtUp || this.#results.length > 0)) {
      // A branch is on its way to its next call.
    } else if (this.#isCaughtUp || activity.blocked || this.#grace.over) {
      if (!this.#grace.over) this.#grace.reset();
      this.#admit(this.#unstick());
    } else this.#grace.start();
  }

  #isReady({ waiter: { branch, step }, fresh }: QueuedResult): boolean {
    const { activity, progress } = this.#deps;
    // An effect that is under way is left to finish, so that its result is recorded.
    if (this.#isStopping) return branch.inEffect;
    // Waiting for awf's own work keeps the order between branches too, as far as it can be kept.
    return fresh || (!activity.working && !(step && progress.before(branch, step)));
  }

  /** Asks the policy about the calls that are stuck. Returns whether there are any. */
  #unstick(): boolean {
    const { arbiter, progress } = this.#deps;
    const stuck = (queued: Queued, behind: Stuck["behind"] | undefined): Stuck[] =>
      behind ? [{ ...queued, behind }] : [];
    const results = this.#results.flatMap((queued) => {
      const { branch, step } = queued.waiter;
      return stuck(queued, step && progress.before(branch, step));
    });
    const workers = [...this.#workers].flatMap((it) => stuck(it, this.#ahead(it.waiter)));
    const any = results.length + workers.length > 0;
    if (!any || arbiter.unstick(results, workers, this.#patience.over)) this.#patience.reset();
    else this.#patience.start();
    return any;
  }

  #admit(anyStuck: boolean): void {
    const { arbiter, progress, root } = this.#deps;
    // If no call is waiting to work, the code is either slow, or waits for a hook that a message
    // will trigger.
    const atEnd = this.#workers.size > 0 || !progress.firstUnreached(root);
    if (!this.#isCaughtUp && !anyStuck && atEnd) this.#catchUp();
    if (arbiter.isHeld) return;
    const free = [...this.#workers].filter(
      ({ waiter }) => this.#isCaughtUp && !this.#ahead(waiter),
    );
    for (const { release } of free) release();
    // An agent's next task goes first, so that its messages go with that task and save a turn.
    if (free.length === 0 && (this.#isCaughtUp || arbiter.isAdding))
      for (const release of this.#readers) release();
  }

  #catchUp(): void {
    this.#isCaughtUp = this.#deps.arbiter.catchUp();
    if (this.#isCaughtUp) this.#resolveCaughtUp();
  }

  #ahead({ branch, anywhere }: Waiter): Stuck["behind"] | undefined {
    return anywhere ? undefined : this.#deps.progress.ahead(branch);
  }
}

function lifetimeOf(signal: AbortSignal): Lifetime {
  return {
    end: signal.aborted,
    onEnd(listener) {
      signal.addEventListener("abort", listener);
      return () => signal.removeEventListener("abort", listener);
    },
  };
}
