import { join } from "node:path";
import {
  type AgentRuntime,
  type AttemptSpan,
  addUsage,
  type CallSpan,
  type CommandSpan,
  type Compaction,
  type Entry,
  entryIndexOf,
  type Hold,
  type InboxItem,
  inboxItemOf,
  type Json,
  type JsonObject,
  type LandingSpan,
  NO_USAGE,
  type Operation,
  type PeerState,
  type RunState,
  type RunStatus,
  type SourceLine,
  type StageSpan,
  statusOf,
  summaryOf,
  Timeline,
  type UnreadMessage,
  type Usage,
} from "@awf/core";
import {
  CommandHistory,
  landingSpans,
  peerStateOf,
  unreadBehindQuestions,
} from "@awf/core/internal";
import {
  type AssumptionDescription,
  describeAssumptions,
} from "../assumptions/describe-assumptions.ts";
import type { KnownSizes } from "../diffs/item-sizes.ts";
import { anyShell, type NextStep, nextSteps } from "../next-steps/index.ts";
import type { RecordHandle } from "../record/record.ts";
import { repairRun } from "../record/repair.ts";
import { type RunOptions, requireRun } from "../record/run-lookup.ts";
import { type TurnSummary, turnsOf } from "../turns/turn-history.ts";
import { describeItems, type ItemDescription } from "./describe-items.ts";
import { type FoldedRun, foldFrom } from "./fold-run.ts";
import { type SkippedEvent, skippedEventsOf } from "./skipped-events.ts";

/** The options of `describeRun`. */
export interface DescribeOptions extends RunOptions {
  /**
   * Adds the size of the diff to each item and assumption. This runs git once for each. Default:
   * `false`.
   */
  readonly diffs?: boolean;
}

/** All that awf knows of one run. Times are in milliseconds since the epoch. */
export interface RunDescription {
  /** The run's name, `{workflow}/{id}`. */
  readonly ref: string;
  /** The number of the latest attempt, from 1. */
  readonly attempt: number;
  /** How the latest attempt ended, or `running`. */
  readonly outcome: RunStatus;
  /** What the workflow returned, if the run completed. */
  readonly value?: Json;
  /** Why the attempt ended, unless the run completed. */
  readonly reason?: string;
  /** Where in your files the error that ended the run was thrown, innermost first. */
  readonly thrownAt?: readonly SourceLine[];
  /** What you can do with the run as a whole, most urgent first. */
  readonly next: readonly NextStep[];
  /** The path of the workflow's file in the latest attempt. */
  readonly file: string;
  /** The args as they were given, before the workflow's schema parsed them. */
  readonly args: Json;
  /** The workflow's `wf.log` lines and awf's warnings, oldest first. */
  readonly logs: readonly LogLine[];
  /** Present if scripts played the agents. */
  readonly rehearsal?: true;
  /** When the run is due to be woken, if it has no process. */
  readonly wakeAt?: number;
  /**
   * Present if the run crashed at each wake, so that awf has held it and no longer restarts it at
   * once.
   */
  readonly givenUp?: true;
  /** Why the run cannot go on, if it is held. `next` says what to do. */
  readonly held?: Hold;
  /** The tokens and cost of the whole run. */
  readonly usage: Usage;
  /** The run's attempts, oldest first. */
  readonly attempts: readonly AttemptSpan[];
  /** The stages, in order of start. */
  readonly stages: readonly StageSpan[];
  /** The calls of child workflows. A call is listed once for each attempt in which its code ran. */
  readonly calls: readonly CallSpan[];
  /** The items of every `wf.parallel`, in order of the calls. */
  readonly items: readonly ItemDescription[];
  /** The agents that the run has opened. */
  readonly agents: readonly AgentDescription[];
  /** The turns of all the agents, in order of start. `describeTurn` gives the details of one. */
  readonly turns: readonly TurnSummary[];
  /**
   * The commands that the run started, in order. Each `output` is an absolute path, unless the
   * run's folder is on another machine.
   */
  readonly commands: readonly CommandSpan[];
  /** The calls of `wf.land`, in order of start. */
  readonly landings: readonly LandingSpan[];
  /** The open questions to participants, as the inbox shows them. */
  readonly questions: readonly Extract<InboxItem, { kind: "message" }>[];
  /** The open requests, in which the workflow's own code waits for a participant. */
  readonly requests: readonly Extract<InboxItem, { kind: "request" }>[];
  /** The assumptions that agents went on with, open and settled, oldest first. */
  readonly assumptions: readonly AssumptionDescription[];
  /** Messages to agents that wait for an answer. Each is read only once that answer comes. */
  readonly unreadMessages: readonly UnreadMessage[];
  /** The events that the run accepted, but that its code never received. */
  readonly skippedEvents: readonly SkippedEvent[];
}

/** A line from `wf.log`, or one of awf's warnings. */
export interface LogLine {
  /** When the line was written, in milliseconds since the epoch. */
  readonly at: number;
  /** The line's text. */
  readonly message: string;
  /** The data that was logged with the line. */
  readonly fields?: JsonObject;
}

/** One agent of a run. */
export interface AgentDescription {
  /** The agent's full key in the run. */
  readonly key: string;
  /** The harness and model that the agent runs on. */
  readonly runtime: AgentRuntime;
  /** What the agent is doing. It is `stopped` whenever the run has no live attempt. */
  readonly state: PeerState;
  /** Present while the agent waits for a usage limit to reset. */
  readonly limit?: {
    /** The runtimes that are at their limit. */
    readonly runtimes: readonly string[];
    /** When the wait ends, in milliseconds since the epoch. */
    readonly until: number;
  };
  /** The harness's id for the agent's session. */
  readonly session?: string;
  /** The tokens and cost of the agent's operations and compactions. */
  readonly usage: Usage;
  /** Each `agent.run` or incoming message, with all the turns that followed from it. */
  readonly operations: readonly Operation[];
  /** Each time that the agent's conversation was compacted. */
  readonly compactions: readonly Compaction[];
}

export async function readDescription(
  record: RecordHandle,
  { run, diffs }: DescribeOptions,
  known: KnownSizes,
): Promise<RunDescription> {
  const sizes = diffs ? known : undefined;
  const { store, summary } = await requireRun(record, run);
  await repairRun(store, summary);
  return descriptionOf(record, await foldFrom(store, summary.ref), sizes);
}

async function descriptionOf(
  record: RecordHandle,
  folded: FoldedRun,
  sizes: KnownSizes | undefined,
): Promise<RunDescription> {
  const { state, steps, entries } = folded;
  const timeline = new Timeline();
  for (const entry of entries) timeline.add(entry);
  const { ref, attempt, ending, usage, start } = state;
  const { rehearsal, wakeAt, givenUp, held } = summaryOf(state);
  return {
    ref,
    attempt,
    outcome: statusOf(state),
    ...(ending?.outcome === "completed" ? { value: ending.value } : { reason: ending?.reason }),
    thrownAt: ending && entries.findLast((entry) => entry.type === "attempt-ended")?.thrownAt,
    next: nextSteps(record, folded),
    file: start?.launch.file ?? "",
    args: start?.launch.args ?? null,
    logs: entries
      .filter((entry) => entry.type === "log")
      .map(({ at, message, fields }) => ({ at, message, fields })),
    rehearsal,
    wakeAt,
    givenUp,
    held,
    usage,
    attempts: timeline.attempts,
    stages: timeline.stages,
    calls: timeline.calls,
    items: await describeItems(record, folded, sizes),
    agents: agentsOf(state, timeline),
    turns: turnsOf(entries, steps).map(({ summary }) => summary),
    commands: commandsOf(entries, state, record.runRoot),
    landings: landingSpans(entries),
    questions: entries
      .filter((entry) => state.questions.has(entryIndexOf(entry).opens ?? ""))
      .map((entry) => inboxItemOf(ref, entry))
      .filter((item) => item?.kind === "message"),
    requests: [...state.requests.keys()]
      .flatMap(
        (key) => entries.findLast((it) => it.type === "request" && it.participant === key) ?? [],
      )
      .map((entry) => inboxItemOf(ref, entry))
      .filter((item) => item?.kind === "request"),
    assumptions: await describeAssumptions(record, folded, anyShell(record).place, sizes),
    unreadMessages: unreadBehindQuestions(state),
    skippedEvents: skippedEventsOf(entries, state),
  };
}

function commandsOf(entries: readonly Entry[], state: RunState, runRoot?: string): CommandSpan[] {
  const history = new CommandHistory();
  for (const entry of entries) history.add(entry);
  if (runRoot === undefined || state.start?.launch.remote) return history.spans;
  return history.spans.map((span) =>
    span.output === undefined ? span : { ...span, output: join(runRoot, state.ref, span.output) },
  );
}

function agentsOf(state: RunState, timeline: Timeline): AgentDescription[] {
  return [...state.agents.values()].map(({ key, runtime, session, operation }) => {
    const operations = timeline.operations.filter(({ agent }) => agent === key);
    const compactions = timeline.compactions.filter(({ agent }) => agent === key);
    return {
      key,
      runtime,
      // The record of a killed attempt still shows its turns as under way.
      state: state.ending ? "stopped" : peerStateOf(state, key),
      limit: operation?.limitWait,
      session: session?.id,
      usage: [...operations, ...compactions].reduce<Usage>(addUsage, NO_USAGE),
      operations,
      compactions,
    };
  });
}
