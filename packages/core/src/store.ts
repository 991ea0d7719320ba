import type { Leases } from "./cluster.ts";
import { earliest } from "./duration.ts";
import type { AttemptProcess, Entry } from "./entries.ts";
import { isGivenUp, type RunStatus, statusOf, wakeTimeOf } from "./queries.ts";
import type { RunState } from "./state.ts";

/**
 * The record of many runs, shared by any number of processes. Every method rejects with an
 * `AwfError`: `unreachable` when the record is damaged, deleted or unwritable, and
 * `unsupported-version` when a newer awf wrote it.
 */
export interface Store {
  /** Random and lasting, so that a cursor from another record is recognised. */
  readonly id: string;
  /** Present when many machines share the record. */
  readonly leases?: Leases;
  /** All or nothing, with its indexes, and durable before it resolves, unless `maySyncLater`. */
  append(change: Change): Promise<AppendResult>;
  /**
   * Forgets a run, only if it still has exactly `position` entries; false if not. Its ref is free
   * again, but its `seq`s are not, and `head` stays.
   */
  remove(ref: string, position: number): Promise<boolean>;
  /** A run's entries, from position `after` on. None for an unknown run. */
  read(ref: string, after: number): Promise<Entry[]>;
  /** Oldest first. */
  runs(filter?: RunFilter): Promise<RunSummary[]>;
  /**
   * The entries that give inbox items, in `seq` order. Without `ref`, only those of runs that have
   * a participant. Costs what is new after `after`, and a later call never finds an earlier `seq`.
   */
  inbox(query: InboxQuery): Promise<StoredEntry[]>;
  /** The `message` entries of the open questions to participants, oldest first. */
  openQuestions(scope?: InboxScope): Promise<StoredEntry[]>;
  /** The highest `seq` so far; 0 in an empty record. */
  head(): Promise<number>;
  /**
   * Calls `changed` soon after any process appends or the record becomes unreachable, and maybe at
   * other times. Keeps no process alive. The result stops it. With `ref`, other runs may go untold.
   */
  watch(changed: () => void, ref?: string): () => void;
  close(): Promise<void>;
}

export interface Change {
  /** How many entries the run had when these were decided; 0 creates it. */
  readonly position: number;
  readonly entries: readonly Entry[];
  /** The run with the entries applied. */
  readonly summary: RunSummary;
}

/**
 * Whether a change may reach the disk with the next one. A log line or a stage's start may:
 * neither is acknowledged to anybody, and what a later attempt replays depends on neither.
 */
export function maySyncLater({ entries }: Change): boolean {
  return entries.every(({ type }) => type === "stage-started" || type === "log");
}

export type AppendResult =
  | { readonly kind: "appended" }
  /** The run is no longer at `position`. */
  | { readonly kind: "conflict" }
  /** The run `ref` differs from this new one only in letter case. */
  | { readonly kind: "clash"; readonly ref: string };

export interface RunSummary {
  readonly ref: string;
  readonly status: RunStatus;
  readonly attempt: number;
  readonly createdAt: number;
  readonly updatedAt: number;
  readonly hasParticipant: boolean;
  /** Scripts play its agents. */
  readonly rehearsal?: true;
  /** Workers run its attempts. */
  readonly remote?: true;
  /** To participants. */
  readonly openQuestions: number;
  /** When a run with no process should be woken. */
  readonly wakeAt?: number;
  /** It crashed each time that it was woken, and is now left alone. */
  readonly givenUp?: true;
  /** The earlier of `wakeAt` and its first question timeout. */
  readonly dueAt?: number;
  readonly process?: AttemptProcess;
}

/** Each field is answered from an index. */
export interface RunFilter {
  readonly workflow?: string;
  readonly id?: string;
  readonly status?: RunStatus;
  /** Runs whose `dueAt` is this or earlier. */
  readonly dueBy?: number;
  /** Only the newest so many. */
  readonly limit?: number;
}

export interface InboxScope {
  readonly ref?: string;
  readonly workflow?: string;
}

export interface InboxQuery extends InboxScope {
  /** A `seq`; 0 reads from the start. */
  readonly after: number;
  readonly limit: number;
}

export interface StoredEntry {
  /** Rises across all runs, and is never reused. */
  readonly seq: number;
  readonly ref: string;
  readonly entry: Entry;
}

export function summaryOf(state: RunState): RunSummary {
  const questions = [...state.questions.values()];
  const wakeAt = wakeTimeOf(state);
  return {
    ref: state.ref,
    status: statusOf(state),
    attempt: state.attempt,
    createdAt: state.createdAt,
    updatedAt: state.updatedAt,
    hasParticipant: state.participants.size > 0,
    rehearsal: state.start?.launch.rehearse === undefined ? undefined : true,
    remote: state.start?.launch.remote && true,
    openQuestions: questions.filter(({ participant }) => participant !== undefined).length,
    wakeAt,
    givenUp: isGivenUp(state) || undefined,
    dueAt: earliest(wakeAt, ...questions.map(({ timeoutAt }) => timeoutAt)),
    process: state.start?.process,
  };
}
