import { join } from "node:path";
import {
  type AgentRuntime,
  type AttemptSpan,
  addUsage,
  apply,
  type CallSpan,
  type CommandSpan,
  type Compaction,
  type Entry,
  entryIndexOf,
  type Hold,
  type InboxItem,
  inboxItemOf,
  initialState,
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
  StepIndex,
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
import { type SkippedEvent, skippedEventsOf } from "./skipped-events.ts";

export interface DescribeOptions extends RunOptions {
  /** Gives each item and assumption the size of its `diff`, which takes a call of git for each. */
  readonly diffs?: boolean;
}

export interface RunDescription {
  readonly ref: string;
  readonly attempt: number;
  /** `running` until the attempt ends. */
  readonly outcome: RunStatus;
  /** What a completed run returned. */
  readonly value?: Json;
  /** Why it ended in any other way. */
  readonly reason?: string;
  /** Where in the user's files the error that ended it was thrown, innermost first. */
  readonly thrownAt?: readonly SourceLine[];
  /** What can be done with the run as a whole, the most pressing first. */
  readonly next: readonly NextStep[];
  /** The workflow's file, as the latest attempt had it. */
  readonly file: string;
  /** As given, before the workflow's schema parsed them. */
  readonly args: Json;
  /** The workflow's `wf.log` lines and awf's warnings, oldest first. */
  readonly logs: readonly LogLine[];
  /** Scripts played its agents. */
  readonly rehearsal?: true;
  /** When it should be woken, if it has no process. */
  readonly wakeAt?: number;
  /** It crashed each time that it was woken, so it is held and no longer restarted at once. */
  readonly givenUp?: true;
  /** It is parked because it cannot go on, until its operator does as `next` says. */
  readonly held?: Hold;
  readonly usage: Usage;
  readonly attempts: readonly AttemptSpan[];
  readonly stages: readonly StageSpan[];
  /** Of child workflows: one for each attempt in which a call's code ran. */
  readonly calls: readonly CallSpan[];
  /** Of every `wf.parallel`, in order of the calls. */
  readonly items: readonly ItemDescription[];
  readonly agents: readonly AgentDescription[];
  /** Of all its agents, in order of start. `describeTurn` has the details of each. */
  readonly turns: readonly TurnSummary[];
  /** In order of start. `output` is absolute, unless the run's folder is on another machine. */
  readonly commands: readonly CommandSpan[];
  /** In order of start. */
  readonly landings: readonly LandingSpan[];
  /** The open ones to participants, as the inbox shows them. */
  readonly questions: readonly Extract<InboxItem, { kind: "message" }>[];
  /** The open ones, as the inbox shows them. */
  readonly requests: readonly Extract<InboxItem, { kind: "request" }>[];
  /** Those that agents have gone on with, open and settled, oldest first. */
  readonly assumptions: readonly AssumptionDescription[];
  /** Holders' messages that their agents will read only with the answer to an open question. */
  readonly unreadMessages: readonly UnreadMessage[];
  readonly skippedEvents: readonly SkippedEvent[];
}

export interface LogLine {
  readonly at: number;
  readonly message: string;
  readonly fields?: JsonObject;
}

export interface AgentDescription {
  readonly key: string;
  readonly runtime: AgentRuntime;
  readonly state: PeerState;
  /** It waits for a usage limit of these runtimes to reset, at `until`. */
  readonly limit?: { readonly runtimes: readonly string[]; readonly until: number };
  /** The harness's id for its session. */
  readonly session?: string;
  /** The sum of its operations and compactions. */
  readonly usage: Usage;
  readonly operations: readonly Operation[];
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
  return descriptionOf(record, summary.ref, await store.read(summary.ref, 0), sizes);
}

async function descriptionOf(
  record: RecordHandle,
  ref: string,
  entries: readonly Entry[],
  sizes: KnownSizes | undefined,
): Promise<RunDescription> {
  const state = entries.reduce(apply, initialState(ref));
  const timeline = new Timeline();
  const steps = new StepIndex();
  for (const entry of entries) {
    timeline.add(entry);
    steps.add(entry);
  }
  const folded = { state, steps, entries };
  const { attempt, ending, usage, start } = state;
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
