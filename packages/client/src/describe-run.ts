import {
  type AgentRuntime,
  type AttemptSpan,
  addUsage,
  apply,
  type Entry,
  entryIndexOf,
  History,
  type InboxItem,
  inboxItemOf,
  initialState,
  type Json,
  NO_USAGE,
  type Operation,
  type PeerState,
  peerStateOf,
  type RunState,
  type RunStatus,
  type StageSpan,
  statusOf,
  summaryOf,
  type Usage,
} from "@awf/core";
import { withRecord } from "./record.ts";
import { repairRun } from "./repair.ts";
import { type RunOptions, requireRun } from "./run-lookup.ts";

export interface RunDescription {
  readonly ref: string;
  readonly attempt: number;
  /** `running` until the attempt ends. */
  readonly outcome: RunStatus;
  /** What a completed run returned. */
  readonly value?: Json;
  /** Why it ended in any other way. */
  readonly reason?: string;
  /** Scripts played its agents. */
  readonly rehearsal?: true;
  /** When it should be woken, if it has no process. */
  readonly wakeAt?: number;
  /** It crashed each time that it was woken, and is now left alone. */
  readonly givenUp?: true;
  readonly usage: Usage;
  readonly attempts: readonly AttemptSpan[];
  readonly stages: readonly StageSpan[];
  readonly agents: readonly AgentDescription[];
  /** The open ones to participants, as the inbox shows them. */
  readonly questions: readonly Extract<InboxItem, { kind: "message" }>[];
}

export interface AgentDescription {
  readonly key: string;
  readonly runtime: AgentRuntime;
  readonly state: PeerState;
  /** The harness's id for its session. */
  readonly session?: string;
  readonly usage: Usage;
  readonly operations: readonly Operation[];
}

export function describeRun(options: RunOptions): Promise<RunDescription> {
  return withRecord(options, async (record) => {
    const { store, summary } = await requireRun(record, options.run);
    await repairRun(store, summary);
    return descriptionOf(summary.ref, await store.read(summary.ref, 0));
  });
}

function descriptionOf(ref: string, entries: readonly Entry[]): RunDescription {
  const state = entries.reduce(apply, initialState(ref));
  const history = new History();
  for (const entry of entries) history.add(entry);
  const { attempt, ending, usage } = state;
  const { rehearsal, wakeAt, givenUp } = summaryOf(state);
  return {
    ref,
    attempt,
    outcome: statusOf(state),
    ...(ending?.outcome === "completed" ? { value: ending.value } : { reason: ending?.reason }),
    rehearsal,
    wakeAt,
    givenUp,
    usage,
    attempts: history.attempts,
    stages: history.stages,
    agents: agentsOf(state, history),
    questions: entries
      .filter((entry) => state.questions.has(entryIndexOf(entry).opens ?? ""))
      .map((entry) => inboxItemOf(ref, entry))
      .filter((item) => item?.kind === "message"),
  };
}

function agentsOf(state: RunState, history: History): AgentDescription[] {
  return [...state.agents.values()].map(({ key, runtime, session }) => {
    const operations = history.operations.filter(({ agent }) => agent === key);
    return {
      key,
      runtime,
      // The record of a killed attempt still shows its turns as under way.
      state: state.ending ? "stopped" : peerStateOf(state, key),
      session: session?.id,
      usage: operations.reduce<Usage>(addUsage, NO_USAGE),
      operations,
    };
  });
}
