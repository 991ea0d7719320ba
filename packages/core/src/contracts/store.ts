import type { AttemptProcess, Entry, Hold } from "../entries.ts";
import type { RunStatus } from "../queries/run.ts";
import type { Usage } from "../values/usage.ts";
import type { Notes } from "./notes.ts";

/**
 * The record of many runs, shared by any number of processes. Every method rejects with an
 * `AwfError`: `unreachable` when the record is damaged, deleted or unwritable, and
 * `unsupported-version` when a newer awf wrote it.
 */
export interface Store {
  /** A random id that never changes, so that a cursor from another record is recognised. */
  readonly id: string;
  /** Present when many machines share the record. */
  readonly leases?: Leases;
  /** Without these, the record has no schedules and sends no notifications. */
  readonly notes?: Notes;
  /** Without these, loading a run reads all its entries. */
  readonly snapshots?: Snapshots;
  /**
   * Appends atomically, with the indexes. The change is durable before this resolves, unless
   * `maySyncLater` is true of it.
   */
  append(change: Change): Promise<AppendResult>;
  /**
   * Removes a run if it still has exactly `position` entries, and otherwise returns false. The
   * run's ref can be used again. Its `seq`s cannot, and `head` does not go back.
   */
  remove(ref: string, position: number): Promise<boolean>;
  /** A run's entries, from position `after` on. None for an unknown run. */
  read(ref: string, after: number): Promise<Entry[]>;
  /** Oldest first. */
  runs(filter?: RunFilter): Promise<RunSummary[]>;
  /**
   * The runs by `updatedAt`, latest first. In a tie, the newer run comes first. The cost must
   * depend only on the rows returned. Without this method, the report and the list read the summary
   * of every run.
   */
  latestRuns?(filter: LatestFilter): Promise<RunSummary[]>;
  /**
   * The entries that give inbox items, in `seq` order. Without `ref`, only those that were appended
   * with a hold, or while their run had a participant. The cost must depend only on the entries after
   * `after`. A later call never finds a new entry with an earlier `seq`.
   */
  inbox(query: InboxQuery): Promise<StoredEntry[]>;
  /** The open questions to participants, and the latest entry of each open request, oldest first. */
  openQuestions(scope?: InboxScope): Promise<StoredEntry[]>;
  /** The highest `seq` so far; 0 in an empty record. */
  head(): Promise<number>;
  /**
   * Calls `changed` soon after any process appends or the record becomes unreachable, and maybe at
   * other times. With `ref`, changes to other runs may be left out. Watching keeps no process
   * alive. Call the result to stop.
   */
  watch(changed: () => void, ref?: string): () => void;
  close(): Promise<void>;
}

/**
 * A cache of one snapshot for each run, removed with the run. The store need not sync or verify the
 * bytes, since the reader verifies them. Writing a snapshot does not move `head`.
 */
export interface Snapshots {
  /** Never writes to the record. */
  get(ref: string): Promise<Uint8Array | undefined>;
  /** Replaces the run's snapshot. Does nothing unless the run has at least `position` entries. */
  put(ref: string, position: number, bytes: Uint8Array): Promise<void>;
}

/** How one machine sees that a process on another is alive. All times are the store's own. */
export interface Leases {
  /** How long a lease lasts after its last renewal. */
  readonly lengthMs: number;
  /**
   * Keeps the lease while this process runs, or until you call the returned function, which never
   * rejects.
   */
  hold(token: string): Promise<() => Promise<void>>;
  /** Those of `tokens` that have not lapsed. */
  held(tokens: readonly string[]): Promise<ReadonlySet<string>>;
}

export interface Change {
  /** How many entries the run had when this change was decided. 0 creates the run. */
  readonly position: number;
  readonly entries: readonly Entry[];
  /** The run with the entries applied. */
  readonly summary: RunSummary;
}

/**
 * Whether `Store.inbox` gives this change's items to a reader who names no run. The operator must
 * hear of a hold, even if the run has no participant.
 */
export function isListed({ entries, summary }: Pick<Change, "entries" | "summary">): boolean {
  return summary.hasParticipant || entries.some(({ type }) => type === "held");
}

const UNACKNOWLEDGED: readonly Entry["type"][] = [
  "log",
  "stage-started",
  "call-started",
  "wait-started",
  "items-listed",
  "item-started",
  "caught-up",
];

/**
 * Whether a change may be synced to disk with the next change. That is safe for log lines and notes
 * of how far the code has got: they are acknowledged to nobody, and a later attempt would only
 * write them again.
 */
export function maySyncLater({ entries }: Change): boolean {
  return entries.every(
    (entry) => UNACKNOWLEDGED.includes(entry.type) || (entry.type === "item-ended" && entry.ok),
  );
}

export type AppendResult =
  | { readonly kind: "appended" }
  /** The run is no longer at `position`. */
  | { readonly kind: "conflict" }
  /** The existing run `ref` differs from this new run only in letter case. */
  | { readonly kind: "clash"; readonly ref: string };

export interface RunSummary {
  readonly ref: string;
  readonly status: RunStatus;
  readonly attempt: number;
  readonly createdAt: number;
  readonly updatedAt: number;
  readonly hasParticipant: boolean;
  /** Scripts play the run's agents. */
  readonly rehearsal?: true;
  /** Workers run the run's attempts. */
  readonly remote?: true;
  /** The run parks when it only waits, and is woken after a crash. */
  readonly parks?: true;
  /** How many questions and requests to participants are open. */
  readonly openQuestions: number;
  /** How many of `openQuestions` are requests. Absent if none is. */
  readonly openRequests?: number;
  /** When a run with no process should be woken. */
  readonly wakeAt?: number;
  /** The run is due because a person has answered it or written to it. */
  readonly answered?: true;
  /** Several wakes in a row crashed, so the run is held and no longer restarted at once. */
  readonly givenUp?: true;
  /** Why the run cannot go on, and what to do about that. */
  readonly held?: Hold;
  /** The earlier of `wakeAt` and its first question timeout. */
  readonly dueAt?: number;
  readonly process?: AttemptProcess;
  /** The run ended badly and will not go on by itself, or one of its items has failed. */
  readonly failed?: true;
  /**
   * In one short line: why the run is held or ended badly, which item failed, or what the run waits
   * for.
   */
  readonly reason?: string;
  readonly hasWorktrees?: true;
  /** Absent from a summary that awf 0.0.0 wrote, which lacks the three fields above too. */
  readonly usage?: Usage;
}

export interface LatestFilter {
  readonly workflow?: string;
  /**
   * - `needs-you`: the runs that are held or have `openQuestions`.
   * - `failed`: the runs that are `failed`. A summary with no `usage` lacks that field, so include
   *   at least those that would have it.
   */
  readonly only?: "needs-you" | "failed";
  /** Runs whose `updatedAt` is this or later. */
  readonly since?: number;
  readonly limit?: number;
}

/** Each field is answered from an index. */
export interface RunFilter {
  readonly workflow?: string;
  readonly id?: string;
  readonly status?: RunStatus;
  /** Runs whose `dueAt` is this or earlier. */
  readonly dueBy?: number;
  /** Only this many runs, the newest. */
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
  /** Also the runs that have no participant. Only a store with `notes` is asked for this. */
  readonly everyRun?: boolean;
}

export interface StoredEntry {
  /** Rises across all runs, and is never reused. */
  readonly seq: number;
  readonly ref: string;
  readonly entry: Entry;
}
