import type { JsonObject, Operation, ShellCommand } from "@awf/core";
import type { Agent, AgentSpec, Timeout } from "./agent.ts";
import type { Workflow } from "./define-workflow.ts";
import type { AnyEventSchemas, EventSchemas, NoEvents, Waits } from "./events.ts";
import type { Human } from "./questions.ts";
import type { Participant, ParticipantSpec, RouteSpec } from "./routes.ts";
import type { AnySchema, InputOf, OutputOf } from "./schema.ts";
import type {
  ExecOptions,
  ExecResult,
  Landing,
  LandOptions,
  Worktree,
  WorktreeOptions,
} from "./workspace.ts";

export type Awaitable<Value> = Value | PromiseLike<Value>;

export interface ParallelOptions<Item = unknown> {
  /** Names each item, so that the list may be reordered or grow between attempts. */
  key?(item: Item): string;
  /** How many items at once; all of them by default. */
  readonly concurrency?: number;
  readonly label?: string;
  readonly timeout?: Timeout;
}

export type Settled<Value> =
  { readonly ok: true; readonly value: Value } | { readonly ok: false; readonly error: Error };

export interface StageOptions<Value> {
  /** One line on the stage's value, for the progress view. */
  readonly summary?: string | ((value: Value) => string);
  readonly timeout?: Timeout;
}

export interface CallOptions {
  /** Names the call, and all that the child names. Each is used once. By default, the child's name. */
  readonly key?: string;
}

/** The args may be left out if the child needs none. */
export type CallArguments<Args> =
  Record<never, never> extends Args
    ? [args?: Args, options?: CallOptions]
    : [args: Args, options?: CallOptions];

export type ErrorClass = abstract new (...given: never[]) => Error;

export interface StepOptions {
  /** Your own error classes, so that `instanceof` still holds for an error that is replayed. */
  readonly errors?: readonly ErrorClass[];
  /** It changes nothing outside a worktree, so it need not wait for an assumption to be confirmed. */
  readonly undoable?: boolean;
}

/** JSON that outlives a wake. */
export interface State<Value, Input = Value> {
  /** A copy: to change the state, call `set`. */
  get(): Value;
  set(value: Input): void;
}

/** The work of a stage or a step. `signal` aborts when the scope around it ends. */
export type Work<Value> = (context: { readonly signal: AbortSignal }) => Awaitable<Value>;

/** The `wf` that a workflow's `run` is given. */
export interface WorkflowContext<Events extends AnyEventSchemas = EventSchemas>
  extends Waits<Events> {
  readonly runId: string;
  readonly attempt: number;
  readonly cwd: string;
  /** The nearest deadline around the calling code. */
  readonly deadline: Date | undefined;

  readonly agents: {
    /** Starts no process. The same key and spec give the same agent again. */
    open(spec: AgentSpec): Promise<Agent>;
    /** The session that typed `awf run --here`, or `null`. It cannot be on a route. */
    caller(spec: { readonly key: string }): Promise<Agent | null>;
    readonly human: Human;
  };
  readonly participants: {
    connect(spec: ParticipantSpec): Promise<Participant>;
  };
  readonly messages: {
    /** Grants a route. Inside a stage it closes with the stage. */
    allow(route: RouteSpec): Promise<void>;
  };

  /** Every item runs to its end, and each result says whether it threw. */
  parallel<Item, Value>(
    items: Iterable<Item>,
    fn: (item: Item, index: number) => Awaitable<Value>,
    options: ParallelOptions<NoInfer<Item>> & { readonly settle: true },
  ): Promise<Settled<Value>[]>;
  /** Results in item order. One throw cancels the other items. */
  parallel<Item, Value>(
    items: Iterable<Item>,
    fn: (item: Item, index: number) => Awaitable<Value>,
    options?: ParallelOptions<NoInfer<Item>> & { readonly settle?: false },
  ): Promise<Value[]>;

  /** A named part of the run, with its value recorded as JSON. One at a time, each name once. */
  stage<const S extends AnySchema>(
    name: string,
    options: StageOptions<OutputOf<S>> & { readonly result: S },
    fn: NoInfer<Work<InputOf<S>>>,
  ): Promise<OutputOf<S>>;
  stage<Value>(
    name: string,
    options: StageOptions<Value> & { readonly result?: undefined },
    fn: Work<Value>,
  ): Promise<Value>;
  stage<Value>(name: string, fn: Work<Value>): Promise<Value>;

  /**
   * Runs another workflow inside this run, and gives its value, which is recorded as JSON. The child
   * names its stages, agents, worktrees and state under `key`, so several calls can run at once.
   * Participants and the budget are the run's. Its agents and routes end with the call.
   *
   * @example
   * const verdicts = await wf.parallel(["auth", "billing"], (area) =>
   *   wf.call(review, { area }, { key: area }),
   * );
   */
  call<Args extends AnySchema, Value>(
    child: Workflow<Args, Value, NoEvents>,
    ...given: CallArguments<NoInfer<InputOf<Args>>>
  ): Promise<Value>;

  /** A side effect or a changing input of your own, with its value recorded as JSON. */
  step<const S extends AnySchema>(
    name: string,
    options: StepOptions & { readonly result: S },
    fn: NoInfer<Work<InputOf<S>>>,
  ): Promise<OutputOf<S>>;
  step<Value>(
    name: string,
    options: StepOptions & { readonly result?: undefined },
    fn: Work<Value>,
  ): Promise<Value>;
  step<Value>(name: string, fn: Work<Value>): Promise<Value>;

  /**
   * A variable that keeps its value across the passes of a `select` or `receive` loop, which a
   * wake does not run again. A pass that is cut off and comes again does not count twice.
   *
   * @example
   * const fixes = wf.state("fixes", 0);
   * for await (const _ of wf.select({ failed: wf.signal("ci-failed") })) {
   *   fixes.set(fixes.get() + 1);
   * }
   */
  state<const S extends AnySchema>(
    name: string,
    initial: NoInfer<InputOf<S>>,
    options: { readonly schema: S },
  ): State<OutputOf<S>, InputOf<S>>;
  state<Value>(
    name: string,
    initial: Value,
    options?: { readonly schema?: undefined },
  ): State<Value>;

  /**
   * Runs a command as a recorded step, which a replay does not repeat. A list is a program and its
   * arguments, and a string goes to the shell. A failure throws only with `reject: true`.
   *
   * @example
   * const tests = await wf.exec("npm test", { cwd: tree.cwd, timeout: "10m" });
   * if (tests.ok) await wf.exec(["git", "push", "origin", tree.branch], { reject: true });
   */
  exec(command: ShellCommand, options?: ExecOptions): Promise<ExecResult>;

  /** A git worktree of its own, for an agent's `cwd`. The same key gives the same one. */
  worktree(key: string, options?: WorktreeOptions): Promise<Worktree>;
  /**
   * Merges a worktree's work into the branch `onto`, if the check passes on the result. It never
   * forces, and lands once however often the run is killed.
   *
   * @example
   * const landing = await wf.land(tree, { onto: "main", check: "npm test", fixWith: author });
   * if (!landing.landed) throw new Error(landing.reason);
   */
  land(tree: Worktree, options: LandOptions): Promise<Landing>;

  /**
   * Ends the attempt `stopped`, even if the code catches what this throws. In a child it ends only
   * the call, which rejects with a `ChildStoppedError`.
   */
  stop(reason: string): never;
  /** A replay does not log the line again. */
  log(message: string, fields?: JsonObject): void;
  /** The operations so far, in order of start. A replay sees what the first attempt saw. */
  usage(): Operation[];
  /** Milliseconds since the epoch, recorded as a step. */
  now(): number;
}
