import {
  type CommandSpan,
  type Ending,
  type Entry,
  type Hold,
  type InboxItem,
  type Item,
  inboxItemOf,
  type JsonObject,
  type Operation,
  type StageSpan,
  Timeline,
} from "@awf/core";
import { CommandHistory, holdOf } from "@awf/core/internal";
import type { AttemptResult } from "@awf/engine";
import type { RewoundStep } from "./rewound.ts";
import type { OpenedAgent, PromptRecord, ReceivedMessage, TurnRecord } from "./scripts/turn.ts";
import type { TestEmit } from "./test-events.ts";

/**
 * A timer that the workflow set. Times are milliseconds since the epoch, on the simulated clock.
 */
export interface TestTimer {
  /** The timer's name. */
  readonly name: string;
  /** When the timer was set. */
  readonly setAt: number;
  /** When the timer is due. */
  readonly at: number;
  /** Whether the timer was cancelled. */
  readonly cancelled: boolean;
}

/**
 * The result of `testWorkflow`. With `earlier`, the agents, turns, prompts, `emits` and `rewound`
 * cover only this test. The other fields include what the earlier test did.
 */
export interface TestRun<Value> {
  /** What the workflow returned. Unless the run completed, reading this throws with the reason. */
  readonly value: Value;
  /** How the run ended: its `outcome`, with a `value` or a `reason`. */
  readonly ending: Ending;
  /** Why the run cannot go on, if it is held. */
  readonly held: Hold | undefined;
  /** The folder that the workflow ran in. */
  readonly cwd: string;
  /** The run's items in the inbox, oldest first. */
  readonly inbox: readonly InboxItem[];
  /** The agents' operations, as `wf.usage()` lists them. */
  readonly usage: readonly Operation[];
  /** The lines of the run's log, oldest first. */
  readonly logs: readonly {
    /** The line's text. */
    readonly message: string;
    /** The data that was logged with the line. */
    readonly fields?: JsonObject;
  }[];
  /** The stages, in order of start. */
  readonly stages: readonly StageSpan[];
  /** The items of every `wf.parallel`, as `awf runs --json` gives them. */
  readonly items: readonly Item[];
  /** Each `wf.exec`, `setup` and check that was started, in order. A replay starts none. */
  readonly commands: readonly CommandSpan[];
  /** The recorded steps that this test discarded. After a `dryRun`, those that it would discard. */
  readonly rewound: readonly RewoundStep[];
  /** The timers, in the order that they were set. */
  readonly timers: readonly TestTimer[];
  /** The events that `wf.emit` sent. The other runs are not started. */
  readonly emits: readonly TestEmit[];
  /**
   * The options of each agent that the code opened or forked, in order.
   *
   * @example
   * ```ts
   * expect(tested.agents).toMatchObject([{ key: "reviewer", runtime: "codex" }]);
   * ```
   */
  readonly agents: readonly OpenedAgent[];
  /**
   * The full text of every prompt to any agent, in order, including those that awf sends itself.
   *
   * @example
   * ```ts
   * expect(tested.prompts.map(({ kind }) => kind)).toEqual(["first", "nudge"]);
   * ```
   */
  readonly prompts: readonly PromptRecord[];
  /** The `prompts` that went to one agent. */
  promptsOf(key: string): PromptRecord[];
  /**
   * One agent's turns in order, each with the prompt as your workflow wrote it. Reminders to hand
   * back a result are included, and so are turns that a message started.
   */
  turnsOf(key: string): TurnRecord[];
  /** The messages that were sent to an agent or a participant, replies included. */
  messagesOf(key: string): ReceivedMessage[];
}

export interface Finished extends AttemptResult {
  readonly ref: string;
  readonly cwd: string;
  readonly entries: readonly Entry[];
  readonly items: readonly Item[];
  readonly rewound: readonly RewoundStep[];
  readonly turns: readonly TurnRecord[];
  readonly prompts: readonly PromptRecord[];
  readonly agents: readonly OpenedAgent[];
  readonly emits: readonly TestEmit[];
}

export function testRun<Value>({
  ref,
  cwd,
  ending,
  error,
  entries,
  items,
  rewound,
  turns,
  prompts,
  agents,
  emits,
}: Finished): TestRun<Value> {
  const timeline = new Timeline();
  const commands = new CommandHistory();
  for (const entry of entries) {
    timeline.add(entry);
    commands.add(entry);
  }
  const held = holdOf({ ending });
  const run: TestRun<Value> = {
    get value() {
      if (ending.outcome === "completed") return ending.value as Value;
      if (held) throw new Error(`The run is held: ${held.why}`);
      const stage = ending.stage === undefined ? "" : ` in stage ${ending.stage}`;
      throw new Error(`The run ended ${ending.outcome}${stage}: ${ending.reason}`, {
        cause: error,
      });
    },
    ending,
    held,
    cwd,
    inbox: entries.flatMap((entry) => inboxItemOf(ref, entry) ?? []),
    usage: timeline.operations,
    stages: timeline.stages,
    items,
    commands: commands.spans,
    rewound,
    logs: entries
      .filter((entry) => entry.type === "log")
      .map(({ message, fields }) => ({ message, ...(fields && { fields }) })),
    timers: timersOf(entries),
    emits,
    agents,
    prompts,
    promptsOf: (key: string) => prompts.filter(({ agent }) => agent === key),
    turnsOf: (key: string) => turns.filter(({ agent }) => agent === key),
    messagesOf: (key: string) =>
      entries
        .filter((entry) => entry.type === "message")
        .filter(({ to }) => to === key)
        .map(({ id, from, text, asks }) => ({
          id,
          from,
          text,
          asks: !!asks,
          options: asks?.options ?? [],
        })),
  };
  // Hidden, so that printing a failed run does not throw.
  return Object.defineProperty(run, "value", { enumerable: false });
}

function timersOf(entries: readonly Entry[]): TestTimer[] {
  const timers: TestTimer[] = [];
  const latest = new Map<string, { cancelled: boolean }>();
  for (const entry of entries) {
    if (entry.type === "timer-set") {
      const timer = { name: entry.name, setAt: entry.at, at: entry.time, cancelled: false };
      timers.push(timer);
      latest.set(entry.step, timer);
    }
    const cancelled = entry.type === "timer-cancelled" && latest.get(entry.step);
    if (cancelled) cancelled.cancelled = true;
  }
  return timers;
}
