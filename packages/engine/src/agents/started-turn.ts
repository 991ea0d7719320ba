import { messageOf } from "@awf/core";
import { isReplayed } from "@awf/core/internal";
import type { Outcome, TurnHandle } from "@awf/workflow";
import type { Branch } from "../scopes/branch.ts";
import type { Scope } from "../scopes/scope.ts";
import { isScopeEnd } from "../scopes/scope-end.ts";
import { unlessAborted } from "../scopes/signals.ts";

export type Ran = { outcome: Outcome<unknown> };

export interface BegunTurn {
  /** The id of the turn's step. */
  readonly step: string;
  /** Settles once the outcome is recorded, or soon after the turn's scope has ended. */
  readonly ended: Promise<Ran>;
}

interface StartedTurnDeps {
  readonly runScope: Scope;
  /** Logs `message`, unless `branch` is being replayed. */
  warn(branch: Branch, message: string): void;
}

interface Start {
  readonly agent: string;
  /** The function that the workflow called. */
  readonly entry: (...given: never[]) => unknown;
  begin(scope: Scope, cancelled: AbortSignal): BegunTurn;
}

const byHandle = new WeakMap<object, StartedTurn>();
const byBranch = new WeakMap<Branch, Set<StartedTurn>>();

/**
 * A turn that the code has begun with `agent.start`, and need not await.
 *
 * The record has no entry for a cancel, only for the outcome that follows. After a crash between
 * the two, replay reaches the same cancel before any turn may go on.
 */
export class StartedTurn implements BegunTurn {
  readonly step: string;
  readonly ended: Promise<Ran>;
  /** The branch that started the turn. Only code in that branch is replayed with the turn. */
  readonly branch: Branch;
  /** What the workflow's code holds. */
  readonly handle: TurnHandle<unknown>;
  readonly #deps: StartedTurnDeps;
  readonly #scope: Scope;
  readonly #canceller = new AbortController();
  /** Such as `dev.start (/work/flow.ts:12)`. */
  readonly #name: string;
  #isAwaited = false;
  #isRaced = false;
  #isOver = false;
  #failure: string | undefined;

  constructor(deps: StartedTurnDeps, { agent, entry, begin }: Start) {
    const scope = deps.runScope.innermost();
    const { signal } = this.#canceller;
    const { step, ended } = scope.end
      ? { step: "", ended: Promise.reject(scope.end) }
      : begin(scope, signal);
    this.#deps = deps;
    this.#scope = scope;
    this.step = step;
    this.ended = ended;
    this.branch = scope.branch;
    this.#name = `${agent}.start (${scope.keep(ended, entry).line})`;

    const wait = (): Promise<Ran> => this.#wait();
    this.handle = {
      // biome-ignore lint/suspicious/noThenProperty: a handle can be awaited
      then: (onEnded, onRejected) => wait().then(onEnded, onRejected),
      catch: (onRejected) => wait().catch(onRejected),
      finally: (onSettled) => wait().finally(onSettled),
      cancel: (reason = "cancelled by the workflow") =>
        deps.runScope.cleanUp(async ({ branch }) => {
          const stopped = this.cancel(String(reason));
          // The caller may be a tool, a hook or a check that this turn waits for. Waiting for the
          // turn there would deadlock.
          if (isReplayed(branch.path)) await stopped;
        }),
    };
    byHandle.set(this.handle, this);
    this.#follow();
  }

  /** Resolves once the turn has stopped. Does not replace an earlier reason, or an outcome. */
  async cancel(reason: string): Promise<void> {
    this.#canceller.abort(reason);
    await this.ended.catch(() => undefined);
  }

  get isCancelled(): boolean {
    return this.#canceller.signal.aborted;
  }

  noteRaced(): void {
    this.#isRaced = true;
  }

  /** The outcome, for a caller that hands it to the code. Marks the turn as awaited. */
  take(): Promise<Ran> {
    this.#isAwaited = true;
    return this.ended;
  }

  /** Warns of a failure or a cancel that nothing awaited. Call when the starting code has ended. */
  warnIfForgotten(when: string): void {
    const warn = (message: string): void => this.#deps.warn(this.branch, message);
    byBranch.get(this.branch)?.delete(this);
    if (this.#isAwaited) return;
    if (this.#failure !== undefined)
      warn(`${this.#name} failed, and nothing awaited it: ${this.#failure}`);
    else if (!this.#isOver && !this.#isRaced && !this.isCancelled)
      warn(`${this.#name} was never awaited, so its turn was cancelled when ${when}.`);
  }

  #follow(): void {
    const scope = this.#scope;
    const open = byBranch.get(this.branch) ?? new Set();
    byBranch.set(this.branch, open.add(this));
    const onScopeEnd = (): void => {
      if (open.has(this) && scope.end?.why === "returned")
        this.warnIfForgotten("the code returned");
    };
    scope.signal.addEventListener("abort", onScopeEnd);
    this.ended.then(
      () => {
        this.#isOver = true;
        open.delete(this);
        scope.signal.removeEventListener("abort", onScopeEnd);
      },
      (error) => {
        this.#isOver = true;
        if (!isScopeEnd(error)) this.#failure = messageOf(error);
      },
    );
  }

  /**
   * Waits as a call of the awaiting scope, so that the scope counts as blocked and the run may
   * park.
   */
  #wait(): Promise<Ran> {
    const scope = this.#deps.runScope.innermost();
    const ended = this.take();
    return scope.call(async () => {
      const ran = await (scope === this.#scope ? ended : unlessAborted(scope.signal, ended));
      if (ran) return ran;
      throw scope.end;
    });
  }
}

export function startedTurnOf(source: object): StartedTurn | undefined {
  return byHandle.get(source);
}

/**
 * Cancels the turns that this pass of the event loop started, and waits for the earlier turns that
 * it cancelled. A wake never replays a finished pass, so all of them must stop before the pass
 * ends.
 */
export async function endTurnsOfPass(pass: Branch): Promise<void> {
  const when = "its pass of the event loop ended";
  const turns = [...(byBranch.get(pass) ?? [])];
  for (const turn of turns) turn.warnIfForgotten(when);
  const around = pass.chain.flatMap((branch) => [...(byBranch.get(branch) ?? [])]);
  turns.push(...around.filter(({ isCancelled }) => isCancelled));
  await Promise.all(turns.map((turn) => turn.cancel(when)));
}
