import type { Ending, JsonObject, Operation, ShellCommand } from "@awf/core";
import type { Agent } from "./agent.ts";
import type { AgentSpec } from "./agent-spec.ts";
import type { Awaitable } from "./awaitable.ts";
import type { AnyEventSchemas, EventSchemas, NoEvents } from "./events.ts";
import type { WorkflowMeta } from "./meta.ts";
import type { Participant, ParticipantSpec } from "./participant.ts";
import type { Human } from "./questions.ts";
import type { RouteSpec } from "./routes.ts";
import type { AnySchema, InputOf, OutputOf, Schema } from "./schema.ts";
import type { State } from "./state.ts";
import type {
  CallArguments,
  ParallelOptions,
  Settled,
  StageOptions,
  StepOptions,
  Work,
} from "./steps.ts";
import type { Waits } from "./waits.ts";
import type {
  ExecOptions,
  ExecResult,
  Landing,
  LandOptions,
  Worktree,
  WorktreeOptions,
} from "./workspace.ts";

/**
 * The `wf` that a workflow's `run` function receives.
 *
 * awf runs your code from the top in every attempt. A `wf` call that finished in an earlier attempt
 * returns its recorded result, and is not done again. This is called replay.
 */
export interface WorkflowContext<Events extends AnyEventSchemas = EventSchemas>
  extends Waits<Events> {
  /** The run's id, such as `tonight` in the run `tickets/tonight`. */
  readonly runId: string;
  /** The number of this attempt, from 1. It changes at each wake, so keep it out of prompts. */
  readonly attempt: number;
  /** The absolute path of the folder that the run works in. */
  readonly cwd: string;
  /** The earliest deadline of the enclosing stages, items and run, if any has one. */
  readonly deadline: Date | undefined;

  /** Opens agents, and asks people. */
  readonly agents: {
    /**
     * Opens an agent. No process starts until its first task. Opening the same key with the same
     * options gives the same agent again.
     *
     * Rejects if an option is wrong, or if the agent's coding CLI is not installed.
     *
     * @example
     * ```ts
     * const dev = await wf.agents.open({ key: "dev", runtime: "codex" });
     * const { outcome } = await dev.run({ prompt: "Fix the failing test." });
     * ```
     */
    open(spec: AgentSpec): Promise<Agent>;
    /**
     * Gives the coding session that ran `awf run --here` as an agent, or `null` if the run was
     * started in another way. That agent cannot be on a route.
     */
    caller(spec: {
      /** The agent's name in the run. */
      readonly key: string;
    }): Promise<Agent | null>;
    /**
     * Asks a person, and resolves to the answer. Rejects with a `NobodyAnsweredError` if nobody
     * answers, unless you give `suppress: true`.
     */
    readonly human: Human;
  };
  /** Connects roles outside the run, which people or programs fill. */
  readonly participants: {
    /**
     * Gives a participant: a role, such as `lead`, that agents can ask. Its messages appear in
     * `awf inbox`, and `awf reply` answers them.
     *
     * @example
     * ```ts
     * const lead = await wf.participants.connect({ key: "lead" });
     * await wf.messages.allow({ from: dev, to: lead, purpose: "Ask about scope." });
     * ```
     */
    connect(spec: ParticipantSpec): Promise<Participant>;
  };
  /** Decides who may message whom. */
  readonly messages: {
    /**
     * Grants a route: permission for two agents, or an agent and a participant, to exchange
     * messages. The route closes when the stage that granted it ends, or when either end is closed.
     * Granting the same route again does nothing.
     *
     * Rejects a route from an agent to itself or to an agent that is not open, and a second,
     * different route between the same two ends.
     *
     * @example
     * ```ts
     * await wf.messages.allow({ from: dev, to: architect, purpose: "Settle design choices." });
     * ```
     */
    allow(route: RouteSpec): Promise<void>;
  };

  /**
   * Runs `fn` for each item concurrently, and lets every item finish even if some throw. Resolves
   * to `{ ok, value }` or `{ ok, error }` for each item, in the list's order.
   *
   * @example
   * ```ts
   * const results = await wf.parallel(["api", "ui"], fix, { settle: true });
   * const failures = results.filter((result) => !result.ok).length;
   * ```
   */
  parallel<Item, Value>(
    items: Iterable<Item>,
    fn: (item: Item, index: number) => Awaitable<Value>,
    options: ParallelOptions<NoInfer<Item>> & {
      /** Lets the other items finish when one throws. */
      readonly settle: true;
    },
  ): Promise<Settled<Value>[]>;
  /**
   * Runs `fn` for each item concurrently, and resolves to the results in the list's order. If an
   * item throws, awf cancels the others and rejects with that error. `awf retry` redoes only the
   * items that did not finish.
   *
   * @example
   * ```ts
   * const summaries = await wf.parallel(["api", "ui"], fix, { key: (area) => area, concurrency: 2 });
   * ```
   */
  parallel<Item, Value>(
    items: Iterable<Item>,
    fn: (item: Item, index: number) => Awaitable<Value>,
    options?: ParallelOptions<NoInfer<Item>> & {
      /** Give `true` to let the other items finish when one throws. Default: `false`. */
      readonly settle?: false;
    },
  ): Promise<Value[]>;

  /**
   * Runs a named part of the workflow, checks its value against the schema `result`, and records
   * that value. Later attempts get the recorded value, and skip `fn`.
   *
   * Only one stage runs at a time, and each name can be used once. In a loop or in `wf.parallel`,
   * use `wf.step`.
   */
  stage<const S extends AnySchema>(
    name: string,
    options: StageOptions<OutputOf<S>> & {
      /** The schema of the stage's value. With `z.date()`, the value may hold a `Date`. */
      readonly result: S;
    },
    fn: NoInfer<Work<InputOf<S>>>,
  ): Promise<OutputOf<S>>;
  /**
   * Runs a named part of the workflow, and records its value, which must be JSON. Later attempts
   * get the recorded value, and skip `fn`.
   *
   * Only one stage runs at a time, and each name can be used once. In a loop or in `wf.parallel`,
   * use `wf.step`.
   *
   * @example
   * ```ts
   * await wf.stage("build", { timeout: "20m" }, () => wf.exec("npm run build", { reject: true }));
   * ```
   */
  stage<Value>(
    name: string,
    options: StageOptions<Value> & { readonly result?: undefined },
    fn: Work<Value>,
  ): Promise<Value>;
  /**
   * Runs a named part of the workflow, and records its value, which must be JSON. Later attempts
   * get the recorded value, and skip `fn`.
   *
   * Only one stage runs at a time, and each name can be used once. In a loop or in `wf.parallel`,
   * use `wf.step`.
   *
   * @example
   * ```ts
   * const plan = await wf.stage("plan", async () => {
   *   const { outcome } = await dev.run({ prompt: "Plan the migration." });
   *   return outcome.answered ? outcome.value : wf.stop(outcome.reason);
   * });
   * ```
   */
  stage<Value>(name: string, fn: Work<Value>): Promise<Value>;

  /**
   * Runs another workflow, the child, inside this run. Resolves to the child's value, which is
   * recorded as JSON. Rejects with a `ChildStoppedError` if the child calls `wf.stop`.
   *
   * The child's stages, agents, worktrees and states are named under the call's `key`, so several
   * calls can run at once. The child shares the run's participants and budget. Its agents and
   * routes close when the call ends.
   *
   * @example
   * ```ts
   * const verdicts = await wf.parallel(["auth", "billing"], (area) =>
   *   wf.call(review, { area }, { key: area }),
   * );
   * ```
   */
  call<Args extends AnySchema, Value>(
    child: Workflow<Args, Value, NoEvents>,
    ...given: CallArguments<NoInfer<InputOf<Args>>>
  ): Promise<Value>;

  /**
   * Runs a side effect of your own, checks its value against the schema `result`, and records that
   * value. Later attempts get the recorded value, and skip `fn`. If a crash interrupts `fn`, it
   * runs again, so make it idempotent.
   *
   * @example
   * ```ts
   * const today = await wf.step("today", { result: z.date() }, () => new Date());
   * ```
   */
  step<const S extends AnySchema>(
    name: string,
    options: StepOptions & {
      /** The schema of the step's value. With `z.date()`, the value may hold a `Date`. */
      readonly result: S;
    },
    fn: NoInfer<Work<InputOf<S>>>,
  ): Promise<OutputOf<S>>;
  /**
   * Runs a side effect of your own, or reads an input that may change, and records the value, which
   * must be JSON. Later attempts get the recorded value, and skip `fn`. If a crash interrupts `fn`,
   * it runs again, so make it idempotent.
   */
  step<Value>(
    name: string,
    options: StepOptions & { readonly result?: undefined },
    fn: Work<Value>,
  ): Promise<Value>;
  /**
   * Runs a side effect of your own, or reads an input that may change, and records the value, which
   * must be JSON. Later attempts get the recorded value, and skip `fn`. If a crash interrupts `fn`,
   * it runs again, so make it idempotent.
   *
   * @example
   * ```ts
   * const status = await wf.step("deploy", async ({ signal }) => {
   *   const response = await fetch("https://ci.example.com/deploy", { method: "POST", signal });
   *   return response.status;
   * });
   * ```
   */
  step<Value>(name: string, fn: Work<Value>): Promise<Value>;

  /**
   * Makes a variable that keeps its value across the passes of a `select` or `receive` loop, and
   * checks each value against `schema`. A wake skips finished passes, so an ordinary variable would
   * go back to its initial value.
   *
   * @example
   * ```ts
   * const seen = wf.state("seen", [], { schema: z.array(z.string()) });
   * ```
   */
  state<const S extends AnySchema>(
    name: string,
    initial: NoInfer<InputOf<S>>,
    options: {
      /** The schema that each value must fit. */
      readonly schema: S;
    },
  ): State<OutputOf<S>, InputOf<S>>;
  /**
   * Makes a variable that keeps its value across the passes of a `select` or `receive` loop. A wake
   * skips finished passes, so an ordinary variable would go back to its initial value. The value
   * must be JSON. A pass that is interrupted and runs again does not count twice.
   *
   * @example
   * ```ts
   * const fixes = wf.state("fixes", 0);
   * for await (const _ of wf.select({ failed: wf.signal("ci-failed") })) {
   *   fixes.set(fixes.get() + 1);
   * }
   * ```
   */
  state<Value>(
    name: string,
    initial: Value,
    options?: { readonly schema?: undefined },
  ): State<Value>;

  /**
   * Runs a command, and records its result, so a later attempt does not run it again. A string goes
   * to the shell. A list is a program and its arguments, with no shell.
   *
   * A command that fails resolves with `ok: false`. With `reject: true`, it rejects with a
   * `CommandFailedError` instead.
   *
   * @example
   * ```ts
   * const tests = await wf.exec("npm test", { cwd: tree.cwd, timeout: "10m" });
   * if (tests.ok) await wf.exec(["git", "push", "origin", tree.branch], { reject: true });
   * ```
   */
  exec(command: ShellCommand, options?: ExecOptions): Promise<ExecResult>;

  /**
   * Makes a git worktree: a separate checkout, on its own branch, for an agent to work in. The same
   * key gives the same worktree again. Rejects if git or the `setup` command fails.
   *
   * @example
   * ```ts
   * const tree = await wf.worktree("parser", { copy: [".env"], setup: "npm ci" });
   * const dev = await wf.agents.open({ key: "dev", runtime: "codex", cwd: tree.cwd });
   * ```
   */
  worktree(key: string, options?: WorktreeOptions): Promise<Worktree>;
  /**
   * Commits a worktree's files, and merges them into the branch `onto` if the check passes on the
   * merged result. A landing never forces or pushes, and happens only once even if the run is
   * killed.
   *
   * A failed landing does not throw: it resolves with `landed: false`, and the work stays in the
   * worktree.
   *
   * @example
   * ```ts
   * const landing = await wf.land(tree, { onto: "main", check: "npm test", fixWith: dev });
   * if (!landing.landed) throw new Error(landing.reason);
   * ```
   */
  land(tree: Worktree, options: LandOptions): Promise<Landing>;

  /**
   * Ends the attempt with the outcome `stopped`. This throws, and the attempt stops even if your
   * code catches the error. In a child workflow it ends only the child, and `wf.call` rejects with
   * a `ChildStoppedError`.
   *
   * @example
   * ```ts
   * if (!(await wf.exec("npm test")).ok) wf.stop("The tests already fail.");
   * ```
   */
  stop(reason: string): never;
  /**
   * Writes a line to the run's log, for the terminal view and `awf logs`. A replay does not write
   * the line again.
   *
   * @example
   * ```ts
   * wf.log("Reviewed the change", { findings: 3 });
   * ```
   */
  log(message: string, fields?: JsonObject): void;
  /**
   * Lists the operations so far, with their tokens and cost, in order of start. An operation is an
   * `agent.run` or a message to an agent, with every turn that follows from it. A replay returns
   * the list that this call first returned.
   */
  usage(): Operation[];
  /**
   * Returns the time in milliseconds since the epoch, and records it. Use this in place of
   * `Date.now()`, so that a replay gets the same time.
   */
  now(): number;
}

// `wf.call` takes a workflow, and a workflow takes `wf`, so the two types share this file.
/** A workflow's definition. Make one with `defineWorkflow`. */
export interface Workflow<
  Args extends AnySchema = Schema,
  Value = unknown,
  Events extends AnyEventSchemas = EventSchemas,
> {
  /** The workflow's name and description. */
  readonly meta: WorkflowMeta;
  /**
   * The schema of the workflow's arguments, which must be an object. Each field is a flag after
   * `--`, as in `awf run hello.ts -- --name team`.
   */
  readonly args?: Args;
  /**
   * The schema of each event that a run accepts, by the event's name. A run of a workflow with
   * events parks whenever it only waits.
   */
  readonly events?: Events;
  /** The events that may create a run. Default: all of them. */
  readonly starts?: readonly NoInfer<keyof Events & string>[];
  /**
   * What a wake does if you have reworded the prompt of a recorded turn. `"hold"`, the default,
   * holds the run until `awf upgrade`. `"keep"` keeps the recorded answer, provided that no step
   * was added, dropped or moved.
   */
  readonly onChange?: "hold" | "keep";
  /** Returns the run's id, unless `--id` gives one. Default: awf makes one up. */
  id?(args: OutputOf<Args>): string;
  /** Your code. It runs from the top in every attempt, and returns JSON or nothing. */
  run(wf: WorkflowContext<Events>, args: OutputOf<Args>): Awaitable<Value>;
  /** Returns the text to print when the run completes. */
  present?(value: Value, ending: Ending): Awaitable<string>;
  /** Returns Markdown to save as `report.md`, however the attempt ended. */
  report?(value: Value | undefined, ending: Ending): Awaitable<string>;
}
