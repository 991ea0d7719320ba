import { AwfError } from "@awf/core";
import { type Assumption, holding, type Intent, isReplayed } from "@awf/core/internal";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { Activity } from "../scopes/activity.ts";
import type { Scope } from "../scopes/scope.ts";
import { ScopeEnd } from "../scopes/scope-end.ts";
import { unlessAborted } from "../scopes/signals.ts";

/** What a `wf` call does to the world. A call with none never waits for a confirmation. */
export interface Reach {
  readonly kind: Intent["kind"];
  /** Absolute: where it works. */
  readonly folder?: string;
  /** Absolute: another worktree, whose git branch it moves. */
  readonly target?: string;
}

export interface GateDeps {
  readonly writer: AttemptWriter;
  readonly activity: Activity;
  readonly runScope: Scope;
  /** The key of the worktree around an absolute folder. */
  worktreeOf(folder: string): string | undefined;
}

/** A call or a branch's end that has come to the gate, and is not over. */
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
  /** By the path of each branch that is running: the folders in which it has worked. */
  readonly #used = new Map<string, Set<string>>();
  /** By the scope that called it: each `wf.stop` that waits. */
  readonly #stopping = new Map<Scope, Promise<void>>();
  /** The writes of assumptions that the state does not show yet. */
  readonly #arriving = new Set<Promise<unknown>>();

  constructor(deps: GateDeps) {
    this.#deps = deps;
  }

  /** The code of an item, child, stage or run starts in `scope`. */
  enter(scope: Scope): void {
    const { path, inEffect } = scope.branch;
    if (inEffect) return;
    this.#used.set(path, new Set());
    scope.signal.addEventListener("abort", () => this.#used.delete(path));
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

  /** The error of work that is held and cannot wait, or would wait for ever. */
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
   * Nothing if the call may go on at once. Otherwise it resolves when that may have changed, and
   * the caller asks again. A call that has a `refusal` goes on, to throw it.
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

  /** Counts a call's work as under way, until the result is called. */
  working(scope: Scope, reach: Reach | undefined): () => void {
    const visit = { scope, reach, waits: false };
    this.noteUse(scope, reach);
    this.#visits.add(visit);
    return () => {
      this.#visits.delete(visit);
      this.#freeSlotsSoon();
    };
  }

  /** Whether the branch's code, which is over, has to call `pass` before its outcome may leave. */
  holdsEnd(scope: Scope): boolean {
    if (this.#stopIn(scope)) return true;
    return !scope.branch.inEffect && this.holding(scope, END).length > 0;
  }

  /** Waits as `wait` does, until the way is clear. Rejects on a refusal, or when the scope ends. */
  async pass(scope: Scope, reach: Reach = END): Promise<void> {
    for (let waiting = this.wait(scope, reach); waiting; waiting = this.wait(scope, reach)) {
      await waiting;
      scope.signal.throwIfAborted();
    }
    const refusal = this.refusal(scope, reach);
    if (refusal) throw refusal;
  }

  /**
   * `wf.stop`, which ends the branch at `within`. It cannot wait, so while an assumption is open it
   * only unwinds the code, and `stop` is called at the confirmation.
   */
  stop(within: string, stop: (scope: Scope) => never): never {
    const { writer, runScope } = this.#deps;
    const scope = runScope.innermost();
    // Code that was left running in an ended scope no longer speaks for the run.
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
      // `stop` throws for the code, which has already unwound.
      .catch(() => undefined);
    this.#stopping.set(scope, settled);
    throw new ScopeEnd("cancelled", "wf.stop was called, and waits for a confirmation");
  }

  /** Keeps what a waiting `wf.stop` threw from being taken for a failure, or from being survived. */
  untilStopped(scope: Scope): Promise<unknown> | undefined {
    const settled = this.#stopIn(scope);
    return settled && this.#waiting(scope, unlessAborted(scope.signal, settled));
  }

  /** Why a rewind to a question that is asked now, in `scope` and `folder`, could harm other work. */
  obstacle(scope: Scope, folder: string): string | undefined {
    const { worktreeOf } = this.#deps;
    const { home, branch } = scope;
    if (branch.inEffect)
      return "This turn is inside a step, a landing, a tool, a hook or a check, which cannot be done again in part.";
    const worktree = worktreeOf(folder);
    const isSame = (other?: string): boolean =>
      other !== undefined && worktreeOf(other) === worktree;
    // The code around this branch only waits for it, unless it has a call under way.
    const beside = [...this.#used].some(
      ([path, folders]) =>
        !home.startsWith(path) && !path.startsWith(home) && [...folders].some(isSame),
    );
    const underWay = [...this.#visits].some(
      ({ scope: other, reach }) =>
        // The branch's own command or landing is past the gate, and could carry the guess out.
        (!other.home.startsWith(home) || reach?.kind === "lasting") &&
        [reach?.folder, reach?.target].some(isSame),
    );
    return beside || underWay
      ? `Another part of the workflow is using the worktree ${worktree}, so the work could not be undone.`
      : undefined;
  }

  /** Lets no work start while an assumption is being written, since it may have to wait for it. */
  async whileAssuming(writing: Promise<unknown>): Promise<void> {
    const written: Promise<unknown> = writing.finally(() => this.#arriving.delete(written));
    this.#arriving.add(written);
    await written;
  }

  #mustWait(scope: Scope, reach: Reach): boolean {
    if (this.#isRestoring(reach)) return true;
    return this.holding(scope, reach).length > 0 && !this.refusal(scope, reach);
  }

  /** A rewind ends the assumption first, and its files have the guess until they are restored. */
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
