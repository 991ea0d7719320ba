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
import { CommandHistory } from "@awf/core/internal";
import type { AttemptResult } from "@awf/engine";
import type { RewoundStep } from "./rewound.ts";
import type { OpenedAgent, PromptRecord, ReceivedMessage, TurnRecord } from "./scripts/turn.ts";
import type { TestEmit } from "./test-events.ts";

/** Times are milliseconds since the epoch, on the virtual clock. */
export interface TestTimer {
  readonly name: string;
  readonly setAt: number;
  /** When it is due. */
  readonly at: number;
  readonly cancelled: boolean;
}

/** `agents`, `prompts`, `turnsOf`, `emits` and `rewound` are this test's own. The rest includes what `earlier` did. */
export interface TestRun<Value> {
  /** Of a completed run. For any other, this getter throws what ended it. */
  readonly value: Value;
  readonly ending: Ending;
  /** Why the run cannot go on, if it ended held. */
  readonly held: Hold | undefined;
  /** The folder that it ran in. */
  readonly cwd: string;
  /** What a holder would have read. */
  readonly inbox: readonly InboxItem[];
  /** As `wf.usage()`. */
  readonly usage: readonly Operation[];
  readonly logs: readonly { readonly message: string; readonly fields?: JsonObject }[];
  readonly stages: readonly StageSpan[];
  /** Of every `wf.parallel`, as `awf runs --json` gives them. */
  readonly items: readonly Item[];
  /** Each `wf.exec`, `setup` and check that was started, in order. A replay starts none. */
  readonly commands: readonly CommandSpan[];
  /** The steps that this test made stop counting. After a `dryRun`, those that it would. */
  readonly rewound: readonly RewoundStep[];
  /** In the order they were set. */
  readonly timers: readonly TestTimer[];
  readonly emits: readonly TestEmit[];
  /**
   * Each agent that the code opened, forks included, in order.
   *
   * @example
   * expect(run.agents).toMatchObject([{ key: "reviewer", runtime: "codex" }]);
   */
  readonly agents: readonly OpenedAgent[];
  /**
   * All that any agent was told, in order: nudges, and the prompts that bring a reply, included.
   *
   * @example
   * expect(run.prompts.map(({ kind }) => kind)).toEqual(["first", "nudge"]);
   */
  readonly prompts: readonly PromptRecord[];
  /** Those of `prompts` that went to this agent. */
  promptsOf(key: string): PromptRecord[];
  /** In order, nudges and turns that a message started included. */
  turnsOf(key: string): TurnRecord[];
  /** What was sent to that agent or participant, replies included. */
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
  const held = ending.outcome === "parked" ? ending.held : undefined;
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
