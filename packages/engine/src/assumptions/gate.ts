import { AwfError } from "@awf/core";
import { type Assumption, holding, type Intent, isReplayed } from "@awf/core/internal";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { Activity } from "../scopes/activity.ts";
import type { Scope } from "../scopes/scope.ts";
import { ScopeEnd } from "../scopes/scope-end.ts";
import { unlessAborted } from "../scopes/signals.ts";

/**
 * What a `wf` call affects outside the run. A call with no `Reach` never waits for a confirmation.
 */
export interface Reach {
  readonly kind: Intent["kind"];
  /** The absolute path of the folder in which the call works. */
  readonly folder?: string;
  /** The absolute path of another worktree, whose git branch the call moves. */
  readonly target?: string;
}

export interface GateDeps {
  readonly writer: AttemptWriter;
  readonly activity: Activity;
  readonly runScope: Scope;
  /** The key of the worktree that contains `folder`, an absolute path. */
  worktreeOf(folder: string): string | undefined;
}

/** A call, or the end of a branch, that is waiting at the gate or is running past it. */
interface Visit {
  readonly scope: Scope;
  readonly reach?: Reach;
  waits: boolean;
}

export const LASTING: Reach = { kind: "lasting" };
const END: Reach = { kind: "end" };

/** The one place where work waits until the assumptions that it would rest on are confirmed. */
export class Gate {
  readonly #deps: GateDeps;
  readonly #visits = new Set<Visit>();
  /** The folders in which each running branch has worked, by the branch's path. */
  readonly #used = new Map<string, Set<string>>();
  /** Each `wf.stop` that is waiting for a confirmation, by the scope that called it. */
  readonly #stopping = new Map<Scope, Promise<void>>();
  /** The writes of assumptions that the state does not show yet. */
  readonly #arriving = new Set<Promise<unknown>>();

  constructor(deps: GateDeps) {
    this.#deps = deps;
  }

  /** Call when the code of an item, a child, a stage or the run starts in `scope`. */
  enter(scope: Scope): void {
    const { path, inEffect } = scope.branch;
    if (inEffect) return;
    this.#used.set(path, new Set());
    scope.onEnd(() => this.#used.delete(path));
  }

  /** Notes that the branch works in this folder, whether the work is new or replayed. */
  noteUse({ home }: Scope, { folder, target }: Reach = LASTING): void {
    for (const used of [folder, target]) if (used !== undefined) this.#used.get(home)?.add(used);
  }

  holding(scope: Scope, { kind, folder, target }: Reach): Assumption[] {
    const { writer, worktreeOf } = this.#deps;
    if (!writer.state.assumptions) return [];
    const heldIn = (place: string | undefined): Assumption[] =>
      holding(writer.state, {
        kind,
        path: scope.home,
        worktree: place && worktreeOf(place),
        servedIn: scope.serves && worktreeOf(scope.serves),
      });
    return target ? [...new Set([...heldIn(folder), ...heldIn(target)])] : heldIn(folder);
  }

  /**
   * The error for work that an assumption holds back, if the work cannot wait or would wait for
   * ever.
   */
  refusal(scope: Scope, reach: Reach): AwfError | undefined {
    const held = this.holding(scope, reach);
    for (const { end, agent, assume, id } of held) {
      if (end?.kind !== "lapsed") continue;
      return new AwfError(
        "expired",
        `Nothing may rest on what ${agent} assumed (${JSON.stringify(assume)}), because question ${id} closed with no answer: ${end.detail}. \`awf retry\` goes back to the question.`,
      );
    }
    const [first] = held;
    if (!first || isReplayed(scope.branch.path)) return undefined;
    return new AwfError(
      "misuse",
      `This call cannot be undone, and ${first.participant} has yet to confirm what ${first.agent} assumed (question ${first.id}). A tool, a hook or a check cannot wait for that. Make the call in the workflow's own code, where it waits.`,
    );
  }

  /**
   * Returns nothing if the call may go on at once. Otherwise returns a promise, after which the
   * caller must ask again. A call that has a `refusal` goes on, so that it can throw that error.
   */
  wait(scope: Scope, reach: Reach | undefined): Promise<unknown> | undefined {
    const { writer } = this.#deps;
    if (this.#arriving.size > 0) return Promise.allSettled(this.#arriving);
    const stopping = this.untilStopped(scope);
    if (stopping) return stopping;
    if (reach && this.#mustWait(scope, reach))
      return this.#waiting(
        scope,
        writer.until(() => !this.#mustWait(scope, reach), scope.signal),
      );
    // The end of an item does no more work, so it needs no slot.
    if (reach === END) return undefined;
    const { slot } = scope.branch.chain.findLast((around) => around.slot?.isFree) ?? {};
    return slot && unlessAborted(scope.signal, slot.takeAgain());
  }

  /** Counts a call's work as running, until the returned function is called. */
  working(scope: Scope, reach: Reach | undefined): () => void {
    const visit = { scope, reach, waits: false };
    this.noteUse(scope, reach);
    this.#visits.add(visit);
    return () => {
      this.#visits.delete(visit);
      this.#freeSlotsSoon();
    };
  }

  /** Whether a branch whose code has ended must call `pass` before it hands over its outcome. */
  holdsEnd(scope: Scope): boolean {
    if (this.#stopIn(scope)) return true;
    return !scope.branch.inEffect && this.holding(scope, END).length > 0;
  }

  /** Repeats `wait` until the work may go on. Rejects on a refusal, or when the scope ends. */
  async pass(scope: Scope, reach: Reach = END): Promise<void> {
    for (let waiting = this.wait(scope, reach); waiting; waiting = this.wait(scope, reach)) {
      await waiting;
      scope.signal.throwIfAborted();
    }
    const refusal = this.refusal(scope, reach);
    if (refusal) throw refusal;
  }

  /**
   * `wf.stop`, which ends the branch at the path `within`. `wf.stop` is synchronous and cannot
   * wait. So while an assumption is open, this method only throws to unwind the code, and calls
   * `stop` once the assumption is confirmed.
   */
  stop(within: string, stop: (scope: Scope) => never): never {
    const { writer, runScope } = this.#deps;
    const scope = runScope.innermost();
    // Code that is still running in an ended scope may not stop the run.
    scope.signal.throwIfAborted();
    const held = (): Assumption[] =>
      this.holding(scope, LASTING).filter(({ branch }) => branch.startsWith(within));
    const hasLapsed = (): boolean => held().some(({ end }) => end?.kind === "lapsed");
    // No replay would repeat a hook's stop after a wake, so it takes effect now.
    if (held().length === 0 || !isReplayed(scope.branch.path)) return stop(scope);
    if (hasLapsed()) throw this.refusal(scope, LASTING);

    const ending = scope.around(within);
    const settled = writer
      .until(() => held().length === 0 || hasLapsed() || scope.isRewound, ending.signal)
      .then(() => {
        this.#stopping.delete(scope);
        if (!ending.end && !hasLapsed() && !scope.isRewound) stop(scope);
      })
      // `stop` throws in order to unwind the code, which has already unwound.
      .catch(() => undefined);
    this.#stopping.set(scope, settled);
    throw new ScopeEnd("cancelled", "wf.stop was called, and waits for a confirmation");
  }

  /**
   * Waits for a pending `wf.stop` in `scope`, if there is one. The error that `wf.stop` threw must
   * not count as a failure, and code that caught the error must do no more work.
   */
  untilStopped(scope: Scope): Promise<unknown> | undefined {
    const settled = this.#stopIn(scope);
    return settled && this.#waiting(scope, unlessAborted(scope.signal, settled));
  }

  /**
   * Why a question asked now, in `scope` and `folder`, could not be rewound to without harming
   * other work.
   */
  obstacle(scope: Scope, folder: string): string | undefined {
    const { worktreeOf } = this.#deps;
    const { home, branch } = scope;
    if (branch.inEffect)
      return "This turn is inside a step, a landing, a tool, a hook or a check, which cannot be done again in part.";
    const worktree = worktreeOf(folder);
    const isSame = (other?: string): boolean =>
      other !== undefined && worktreeOf(other) === worktree;
    // The enclosing branches only wait for this one, so they matter only if they have a call
    // running.
    const beside = [...this.#used].some(
      ([path, folders]) =>
        !home.startsWith(path) && !path.startsWith(home) && [...folders].some(isSame),
    );
    const underWay = [...this.#visits].some(
      ({ scope: other, reach }) =>
        // The branch's own command or landing is already past the gate, and could publish the
        // assumed work.
        (!other.home.startsWith(home) || reach?.kind === "lasting") &&
        [reach?.folder, reach?.target].some(isSame),
    );
    return beside || underWay
      ? `Another part of the workflow is using the worktree ${worktree}, so the work could not be undone.`
      : undefined;
  }

  /**
   * Lets no work start while an assumption is being written, because the assumption may hold that
   * work back.
   */
  async whileAssuming(writing: Promise<unknown>): Promise<void> {
    const written: Promise<unknown> = writing.finally(() => this.#arriving.delete(written));
    this.#arriving.add(written);
    await written;
  }

  #mustWait(scope: Scope, reach: Reach): boolean {
    if (this.#isRestoring(reach)) return true;
    return this.holding(scope, reach).length > 0 && !this.refusal(scope, reach);
  }

  /**
   * Whether a rewind is restoring the worktree. A rewind ends the assumption first, so the files
   * still have the assumed work until the restore finishes.
   */
  #isRestoring({ folder, target }: Reach): boolean {
    const { writer, worktreeOf } = this.#deps;
    if (folder === undefined) return false;
    for (const { key, restoring } of writer.state.worktrees.values())
      if (restoring?.keepAt && [folder, target].some((it) => it && worktreeOf(it) === key))
        return true;
    return false;
  }

  #stopIn(scope: Scope): Promise<void> | undefined {
    // A turn waits for its tools, hooks and checks, so they cannot wait themselves.
    if (this.#stopping.size === 0 || !isReplayed(scope.branch.path)) return undefined;
    for (const [{ home }, settled] of this.#stopping)
      if (home.startsWith(scope.home)) return settled;
    return undefined;
  }

  async #waiting(scope: Scope, until: Promise<void>): Promise<void> {
    const visit = { scope, waits: true };
    this.#visits.add(visit);
    this.#freeSlotsSoon();
    await until;
    this.#visits.delete(visit);
  }

  /** Not at once, since the item's code may be on its way to another call. */
  #freeSlotsSoon(): void {
    if (!this.#deps.writer.state.assumptions) return;
    void this.#deps.activity.whenBlocked().then(() => {
      const visits = [...this.#visits];
      const around = visits.flatMap(({ waits, scope }) => (waits ? scope.branch.chain : []));
      for (const { path, slot } of new Set(around)) {
        const inside = ({ scope }: Visit): boolean => scope.home.startsWith(path);
        if (slot && visits.filter(inside).every(({ waits }) => waits)) slot.free();
      }
    });
  }
}
