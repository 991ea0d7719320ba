import type { Duration } from "@awf/core";
import type { AnyEventSchemas, EventSchemas } from "@awf/workflow";
import type { ParticipantScripts } from "./participant-scripts.ts";
import type { Scripts } from "./scripts/answers.ts";
import type { RuntimeConfig } from "./scripts/known-runtimes.ts";
import type { LaterEvent, TestEvent } from "./test-events.ts";
import type { TestRun } from "./test-run.ts";
import type { UserScript } from "./user-script.ts";
import type { WorkspaceScripts } from "./workspace/scripted-workspace.ts";

/** The options of `testWorkflow`. */
export interface TestOptions<Args, Events extends AnyEventSchemas = EventSchemas>
  extends Scripts,
    WorkspaceScripts {
  /** The workflow's arguments. Default: `{}`. */
  readonly args?: Args;
  /** The run's id. Default: `"test"`. */
  readonly id?: string;
  /**
   * A function that plays each participant, by its key. A participant with none never answers.
   *
   * @example
   * ```ts
   * await testWorkflow(flow, {
   *   agents,
   *   participants: {
   *     lead: (event) => event.kind === "message" && event.reply("Go ahead.", { after: "3h" }),
   *   },
   * });
   * ```
   */
  readonly participants?: ParticipantScripts;
  /**
   * Plays the person at the terminal: a list of answers, or a function of the question. Default:
   * nobody is there.
   */
  readonly user?: UserScript;
  /**
   * The text of each file, by relative path. awf writes them in a temporary folder, which becomes
   * `wf.cwd`.
   */
  readonly files?: Readonly<Record<string, string>>;
  /**
   * A folder of your own, in place of the temporary one. Commands and git then run for real there,
   * unless they have a script.
   */
  readonly cwd?: string;
  /** How long the whole run may take, on the simulated clock. Default: no limit. */
  readonly timeout?: Duration;
  /**
   * Ends the test, with the run still waiting, once this many timers have fired and another is
   * next. Timers that are due at the same moment count as one. Default: no limit.
   *
   * @example
   * ```ts
   * const run = await testWorkflow(flow, { maxTimers: 3 });
   * ```
   */
  readonly maxTimers?: number;
  /**
   * The default export of `awf.config.ts`. If you give it, an agent's runtime must be built in, or
   * be among its `runtimes` or `harnesses`.
   *
   * @example
   * ```ts
   * const run = await testWorkflow(flow, { agents, config });
   * ```
   */
  readonly config?: RuntimeConfig;
  /**
   * The event that creates the run. With `earlier`, an event that arrives before the run goes on.
   */
  readonly event?: TestEvent<Events>;
  /**
   * Events to send while the run is under way. Each says when it arrives.
   *
   * @example
   * ```ts
   * await testWorkflow(ciFixer, { events: [{ name: "ci-failed", data: { log: "…" }, after: "2d" }] });
   * ```
   */
  readonly events?: readonly LaterEvent<Events>[];
  /** Parks the run whenever it only waits, as `--park` does. */
  readonly park?: boolean;
  /** What agents do at a usage limit, as `--on-limit`. */
  readonly onLimit?: "wait" | "fail";
  /** Acts like `--here`: `wf.agents.caller` gives an agent, which its script in `agents` plays. */
  readonly here?: boolean;
  /**
   * The result of an earlier test. This test goes on with that run, as `--continue` would, with the
   * same record, clock and folder. The workflow may have changed.
   *
   * @example
   * ```ts
   * const earlier = await testWorkflow(flow, { agents: { dev: noAnswer.failed() } });
   * const run = await testWorkflow(flow, { earlier, agents: { dev: answer("Done.") } });
   * ```
   */
  readonly earlier?: TestRun<unknown>;
  /** With `earlier`, acts like `--continue --redo`. */
  readonly redo?: boolean;
  /** With `earlier`, redoes the run from this stage, as `--from-stage` does. */
  readonly fromStage?: string;
  /** With a parked `earlier`, wakes the run when it is due. Changed code then holds the run. */
  readonly wake?: boolean;
  /**
   * With `earlier`, acts like `awf upgrade`. Then wakes a parked run, or continues a run that ended
   * badly.
   */
  readonly upgrade?: boolean;
  /** With `earlier`, acts like `awf retry`. */
  readonly retry?: boolean | RetryOptions;
  /**
   * With `redo`, `fromStage` or `retry`, acts like `--clean`. Only real git worktrees are restored,
   * so give `cwd`.
   */
  readonly clean?: boolean;
  /** With `earlier`, changes nothing. The result's `rewound` lists what would be discarded. */
  readonly dryRun?: boolean;
}

/** The flags of `awf retry`, for the option `retry`. */
export interface RetryOptions {
  /** The keys of the items to redo. Default: the failed items. */
  readonly items?: readonly string[];
  /** Text to add to the first prompt of each retried item. */
  readonly message?: string;
  /**
   * Allows finished steps outside the failed items to repeat. Without this, the test rejects and
   * lists them.
   */
  readonly yes?: boolean;
}

/** The options that apply only to an `earlier` run. */
export const GOING_ON_OPTIONS = [
  "earlier",
  "redo",
  "fromStage",
  "wake",
  "upgrade",
  "retry",
  "clean",
  "dryRun",
] as const;

/** A record, so that `tsc` refuses a missing name. */
const KNOWN: Record<keyof TestOptions<unknown>, true> = {
  args: true,
  id: true,
  agents: true,
  messages: true,
  steps: true,
  exec: true,
  worktree: true,
  check: true,
  land: true,
  participants: true,
  user: true,
  files: true,
  cwd: true,
  timeout: true,
  maxTimers: true,
  config: true,
  event: true,
  events: true,
  park: true,
  onLimit: true,
  here: true,
  earlier: true,
  redo: true,
  fromStage: true,
  wake: true,
  upgrade: true,
  retry: true,
  clean: true,
  dryRun: true,
};

export const OPTIONS: readonly string[] = Object.keys(KNOWN);
