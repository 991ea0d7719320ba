import { AsyncLocalStorage } from "node:async_hooks";
import { setMaxListeners } from "node:events";
import { type Clock, isAwfError } from "@awf/core";
import { earliest } from "@awf/core/internal";
import type { Activity, ActivityKind } from "./activity.ts";
import { Branch } from "./branch.ts";
import { CallSite, WatchedPromise } from "./call-site.ts";
import { isScopeEnd, ScopeEnd } from "./scope-end.ts";

export interface ScopeOptions {
  /** Finishes the sentence "… timed out". */
  readonly name: string;
  readonly deadline?: number;
  readonly stage?: string;
  /** The qualified key of the `wf.call`, if this is the scope of one. */
  readonly callKey?: string;
  /** Without this, the scope's steps belong to its parent's branch. */
  readonly branch?: Branch;
  /**
   * The scope runs a function that awf calls, such as a step or a hook, and not replayed workflow
   * code.
   */
  readonly effect?: boolean;
  /** The scope's steps and commands change nothing outside a worktree. */
  readonly undoable?: boolean;
  /** The folder of the agent whose tool, hook or check the scope runs. */
  readonly serves?: string;
}

const current = new AsyncLocalStorage<Scope>();

/**
 * A part of the workflow with a lifetime: the attempt, a stage, a call, a `parallel` or an item.
 * Nothing that was started in a scope outlives it.
 */
export class Scope {
  readonly deadline: number | undefined;
  /** The qualified names of the innermost stage and call around this scope. */
  readonly stage: string | undefined;
  readonly callKey: string | undefined;
  readonly undoable: boolean;
  readonly serves: string | undefined;
  /** Replaced at each pass of the event loop. */
  branch: Branch;
  readonly #doing: ActivityKind;
  /** The scopes that `aside` uses, by the agent's folder. They share one branch. */
  #asides: Map<string | undefined, Scope> | undefined;
  readonly #name: string;
  readonly #clock: Clock;
  readonly #activity: Activity;
  readonly #parent: Scope | undefined;
  readonly #root: Scope;
  /** Made on first use, because a signal costs more than all the rest of a scope. */
  #controller: AbortController | undefined;
  #end: ScopeEnd | undefined;
  #endListeners: Set<() => void> | undefined;
  #rejectRun: ((end: ScopeEnd) => void) | undefined;
  readonly #children = new Set<Scope>();
  readonly #calls = new Set<Promise<unknown>>();
  /** Work that the code has started, and may not be waiting for. */
  #kept: Set<Promise<unknown>> | undefined;
  #running = false;
  #leaveCode: (() => void) | undefined;

  constructor(clock: Clock, activity: Activity, options: ScopeOptions, parent?: Scope) {
    this.deadline = earliest(options.deadline, parent?.deadline);
    this.stage = options.stage ?? parent?.stage;
    this.callKey = options.callKey ?? parent?.callKey;
    this.undoable = options.undoable ?? parent?.undoable ?? false;
    this.serves = options.serves ?? parent?.serves;
    this.branch = options.branch ?? parent?.branch ?? new Branch("");
    this.#name = options.name;
    this.#doing = options.effect ? "effect" : "code";
    this.#clock = clock;
    this.#activity = activity;
    this.#parent = parent;
    this.#root = parent ? parent.#root : this;
  }

  get signal(): AbortSignal {
    if (!this.#controller) {
      this.#controller = new AbortController();
      setMaxListeners(0, this.#controller.signal);
      if (this.#end) this.#controller.abort(this.#end);
    }
    return this.#controller.signal;
  }

  get end(): ScopeEnd | undefined {
    return this.#end;
  }

  /** Like listening to `signal`, without the cost of making one. The result unsubscribes. */
  onEnd(listener: () => void): () => void {
    this.#endListeners ??= new Set();
    this.#endListeners.add(listener);
    return () => this.#endListeners?.delete(listener);
  }

  /** The path of the item, child, stage or run whose code has led here. */
  get home(): string {
    if (this.branch.inEffect && this.#parent) return this.#parent.home;
    return this.branch.path.replace(/batch#\d+\/$/, "");
  }

  /** The outermost scope around this one that is within the branch at `path`. */
  around(path: string): Scope {
    return this.#parent?.home.startsWith(path) ? this.#parent.around(path) : this;
  }

  /** Whether this scope's code is left over from an item that has been rewound. */
  get isRewound(): boolean {
    return this.branch.isRewound || this.#parent?.isRewound === true;
  }

  /** The scope that the calling code runs in, if that is one of this attempt's; else this one. */
  innermost(): Scope {
    const scope = current.getStore();
    return scope && scope.#root === this.#root ? scope : this;
  }

  child(options: ScopeOptions): Scope {
    return new Scope(this.#clock, this.#activity, options, this);
  }

  /**
   * Runs code that replay does not repeat, such as a hook, in a separate branch. Its steps then do
   * not change the ids of the workflow's steps.
   */
  aside<Value>(code: () => Value, serves?: string): Value {
    const root = this.#root;
    root.#asides ??= new Map();
    let aside = root.#asides.get(serves);
    if (!aside) {
      const [first] = root.#asides.values();
      const branch = first?.branch ?? new Branch("aside:/", { effect: true });
      aside = root.child({ name: "the run", branch, serves });
      root.#asides.set(serves, aside);
      root.#children.add(aside);
      if (root.end) aside.abort(root.end);
    }
    return current.run(aside, code);
  }

  abort(end: ScopeEnd): void {
    if (!this.#end) {
      this.#end = end;
      this.#rejectRun?.(end);
      for (const listener of this.#endListeners ?? []) listener();
      this.#controller?.abort(end);
    }
    for (const child of this.#children) child.abort(end);
  }

  /** Ends the scope now if its time is up, so no work starts in the moment before its timer fires. */
  checkDeadline(): void {
    this.#parent?.checkDeadline();
    if (this.deadline === undefined || this.deadline > this.#clock.now()) return;
    if (!this.#end) this.abort(new ScopeEnd("timed-out", `${this.#name} timed out`));
  }

  /**
   * Runs `code` as this scope, once. Settles as `code` does, or rejects when the scope is aborted;
   * either way only after the calls made in it have wound down.
   */
  async run<Value>(code: () => Value | PromiseLike<Value>): Promise<Value> {
    const parent = this.#parent;
    if (parent?.end) this.abort(parent.end);
    if (parent) parent.#children.add(this);
    const cancelTimer =
      this.deadline === undefined || this.deadline === parent?.deadline
        ? undefined
        : this.#clock.at(this.deadline, () => this.checkDeadline());
    try {
      this.checkDeadline();
      if (this.#end) throw this.#end;
      this.#running = true;
      this.#countCode();
      const value = await new Promise<Value>((resolve, reject) => {
        this.#rejectRun = reject;
        current.run(this, async () => code()).then(resolve, reject);
      });
      this.#rejectRun = undefined;
      this.abort(new ScopeEnd("returned", `${this.#name} has ended`));
      return value;
    } catch (error) {
      this.abort(new ScopeEnd("cancelled", `${this.#name} failed`));
      throw error;
    } finally {
      cancelTimer?.();
      this.#running = false;
      this.#countCode();
      if (this.#calls.size > 0 || this.#kept)
        await Promise.allSettled([...this.#calls, ...(this.#kept ?? [])]);
      if (parent) parent.#children.delete(this);
    }
  }

  /**
   * Does the work of one `wf` call. `work` must settle soon after the scope is aborted. Pass
   * `entry`, the function that the workflow called, for a `CallSite` that knows its line and
   * whether it is awaited.
   */
  call<Value>(
    work: (site: CallSite) => Promise<Value>,
    entry?: (...given: never[]) => unknown,
    frames?: number,
  ): Promise<Value> {
    const site = new CallSite(entry, frames);
    return this.#track(() => work(site), site, entry ? WatchedPromise : Promise);
  }

  /**
   * Like `call`, for a part of another call. The outer call has the line, so no stack is captured
   * here.
   */
  wait<Value>(work: () => Promise<Value>): Promise<Value> {
    return this.#track(work, undefined, Promise);
  }

  #track<Value>(
    work: () => Promise<Value>,
    site: CallSite | undefined,
    Handed: typeof WatchedPromise | PromiseConstructor,
  ): Promise<Value> {
    const done = (this.end ? Promise.reject(this.end) : work()).catch((error) =>
      this.#rejectSoon(error),
    );
    this.#calls.add(done);
    this.#countCode();

    const handedOver: Promise<Value> = new Handed<Value>((resolve, reject) => {
      const settle = (handOver: () => void): void => {
        this.#calls.delete(done);
        this.#countCode();
        if (this.#root.end?.why !== "suspended") handOver();
      };
      done.then(
        (value) => settle(() => resolve(value)),
        (error) => {
          // The scope's end is reported where the scope was started, so it needs no handler here.
          if (isScopeEnd(error)) handedOver.catch(() => undefined);
          settle(() => reject(site ? pointAt(site, error) : error));
        },
      );
    });
    if (handedOver instanceof WatchedPromise) handedOver.site = site;
    return handedOver;
  }

  /**
   * Makes this scope wait for `work` before it ends. Unlike with `call`, the code does not count as
   * blocked. `entry` is the function that the workflow called.
   */
  keep(work: Promise<unknown>, entry: (...given: never[]) => unknown): CallSite {
    const site = new CallSite(entry);
    const done: Promise<unknown> = work
      .catch((error) => pointAt(site, error))
      .then(() => this.#kept?.delete(done));
    this.#kept ??= new Set();
    this.#kept.add(done);
    return site;
  }

  /**
   * Like `call` in the innermost scope, for calls that belong in a `finally`. It works even if that
   * scope has ended. It does nothing once the attempt is ending for good, or the item is rewound.
   */
  cleanUp(work: (scope: Scope) => Promise<void>): Promise<void> {
    const root = this.#root;
    if (root.end && root.end.why !== "suspended") return Promise.resolve();
    const scope = this.innermost();
    if (scope.isRewound) return Promise.resolve();
    return (scope.end ? root : scope).call(() => work(scope));
  }

  /**
   * Rejects on a later tick. Otherwise code that catches and retries for ever would starve Node's
   * event loop.
   */
  #rejectSoon(error: unknown): Promise<never> {
    return this.#activity.during(
      "work",
      () =>
        new Promise((_resolve, reject) => this.#clock.at(this.#clock.now(), () => reject(error))),
    );
  }

  /** With no call under way, a running scope is in the workflow's own code. */
  #countCode(): void {
    if (this.#running && this.#calls.size === 0) {
      this.#leaveCode ??= this.#activity.enter(this.#doing);
    } else {
      this.#leaveCode?.();
      this.#leaveCode = undefined;
    }
  }
}

const located = new WeakSet<object>();

/**
 * Points an awf error's stack at the line that called `wf`, which is its cause, instead of at the
 * engine.
 */
function pointAt(site: CallSite, error: unknown): unknown {
  if (!isAwfError(error) || isScopeEnd(error) || located.has(error)) return error;
  located.add(error);
  return site.claim(error);
}
