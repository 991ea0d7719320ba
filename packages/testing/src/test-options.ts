import type { Duration } from "@awf/core";
import type { AnyEventSchemas, EventSchemas } from "@awf/workflow";
import type { ParticipantScripts } from "./participant-scripts.ts";
import type { Scripts } from "./scripts/entries.ts";
import type { RuntimeConfig } from "./scripts/known-runtimes.ts";
import type { LaterEvent, TestEvent } from "./test-events.ts";
import type { TestRun } from "./test-run.ts";
import type { UserScript } from "./user-script.ts";
import { WORKSPACE_OPTIONS, type WorkspaceScripts } from "./workspace/scripted-workspace.ts";

export interface TestOptions<Args, Events extends AnyEventSchemas = EventSchemas>
  extends Scripts,
    WorkspaceScripts {
  readonly args?: Args;
  /** `"test"` by default. */
  readonly id?: string;
  /** A participant with no script never answers. */
  readonly participants?: ParticipantScripts;
  /** Answers at the prompt, which is otherwise unattended. */
  readonly user?: UserScript;
  /** Path to content, laid out in a temporary folder that becomes `wf.cwd`. */
  readonly files?: Readonly<Record<string, string>>;
  /** A folder of your own, in place of the temporary one. */
  readonly cwd?: string;
  /** The run's deadline. */
  readonly timeout?: Duration;
  /**
   * Ends the test when one more of the workflow's timers would fire, and leaves the run waiting.
   * Timers that are due at the same moment count as one.
   *
   * @example
   * const run = await testWorkflow(remindDaily, { maxTimers: 3 });
   */
  readonly maxTimers?: number;
  /**
   * The default export of `awf.config.ts`, for its `runtimes` and `harnesses`. With it, a runtime
   * that neither names is refused.
   *
   * @example
   * const run = await testWorkflow(flow, { agents, config });
   */
  readonly config?: RuntimeConfig;
  /** The event that creates the run. With `earlier`, one that came before it was continued. */
  readonly event?: TestEvent<Events>;
  /** `after` counts from the start of this test's first attempt. */
  readonly events?: readonly LaterEvent<Events>[];
  /** As `--park`. */
  readonly park?: boolean;
  /** As `--on-limit`. */
  readonly onLimit?: "wait" | "fail";
  /** As `--here`: `wf.agents.caller` gives an agent, which its script in `agents` plays. */
  readonly here?: boolean;
  /** A run to go on with, as `--continue` would: on the same record, clock and folder. */
  readonly earlier?: TestRun<unknown>;
  /** With `earlier`, as `--redo`. */
  readonly redo?: boolean;
  /** With `earlier`, as `--from-stage`. */
  readonly fromStage?: string;
  /** With a parked `earlier`: wakes it once it is due, so changed code holds the run. */
  readonly wake?: boolean;
  /** With `earlier`, as `awf upgrade`. Then it wakes a parked run, or continues one that ended badly. */
  readonly upgrade?: boolean;
  /** With `earlier`, as `awf retry`. */
  readonly retry?: boolean | RetryOptions;
  /** With `redo`, `fromStage` or `retry`, as `--clean`. Only git's worktrees are restored, so give `cwd`. */
  readonly clean?: boolean;
  /** With `earlier`, as `--dry-run`: nothing changes, and the result's `rewound` says what would. */
  readonly dryRun?: boolean;
}

export interface RetryOptions {
  /** The keys of the items to redo. By default, the failed ones. */
  readonly items?: readonly string[];
  /** Added to the first prompt of each retried item. */
  readonly message?: string;
  /** Lets finished steps outside the failed items repeat. Without it, the test rejects and lists them. */
  readonly yes?: boolean;
}

/** Those that go on with an earlier run. */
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

export const OPTIONS: readonly string[] = [
  "args",
  "id",
  "agents",
  "messages",
  ...WORKSPACE_OPTIONS,
  "participants",
  "user",
  "files",
  "cwd",
  "timeout",
  "maxTimers",
  "config",
  "event",
  "events",
  "park",
  "onLimit",
  "here",
  ...GOING_ON_OPTIONS,
];
