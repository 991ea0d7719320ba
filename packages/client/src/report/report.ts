import type { Duration, Hold, RunStatus, Usage } from "@awf/core";
import type { AssumptionDescription } from "../assumptions/describe-assumptions.ts";
import type { NextStep } from "../next-steps/steps.ts";
import type { RecordOptions } from "../record/record.ts";

export interface ReportOptions extends RecordOptions {
  /** Only this run, however old it is. */
  readonly run?: string;
  /** Covers the runs that were active this recently, and all that still wait. Default: 24 hours. */
  readonly since?: Duration;
  /** Every run of that time, where there are more than 100. */
  readonly all?: boolean;
}

/** Times are in milliseconds since 1970. Later versions add fields, and kinds of row. */
export interface Report {
  /** When it was made. */
  readonly at: number;
  /** The start of the time that it covers. Absent from the report of one run. */
  readonly since?: number;
  /** Oldest first. The other lists have the run with the latest activity first. */
  readonly needsYou: readonly NeedsYouRow[];
  readonly failed: readonly FailedRow[];
  readonly ready: readonly ReadyRow[];
  readonly underWay: readonly UnderWayRow[];
  /** Those that ended in that time, if any did. An open one is with its question in `needsYou`. */
  readonly settledAssumptions?: readonly AssumptionRow[];
  /** Of each run that was active in that time and used a model: all that it has ever used. */
  readonly costs: readonly CostRow[];
  /** The sum of `costs`. */
  readonly usage: Usage;
  /** Some runs are left out, from `usage` too, and `all` would include them. `needsYou` is whole. */
  readonly more?: true;
}

export interface ReportRow {
  readonly ref: string;
  /** When a question was asked, or a request last changed. Otherwise the run's latest activity. */
  readonly at: number;
  /** Scripts played the run's agents. */
  readonly rehearsal?: true;
  /** At least one, the most pressing first. */
  readonly next: readonly NextStep[];
}

export type NeedsYouRow = ReportRow &
  Readonly<
    | {
        kind: "question";
        id: string;
        from: string;
        participant: string;
        text: string;
        options?: readonly string[];
        /** What the agent goes on with at `assumeAt`, unless it has an answer by then. */
        assume?: string;
        assumeAt?: number;
        /** What rests on `assume`, once the agent has gone on. Past 100 runs, only with `all`. */
        assumption?: AssumptionDescription;
        /** When it closes unanswered. */
        until?: number;
      }
    | { kind: "request"; id: string; participant: string; text?: string; until?: number }
    | { kind: "held"; code: Hold["code"]; why: string }
  >;

/** A failed item, or a run that ended badly for a reason that none of its items gives. */
export interface FailedRow extends ReportRow {
  /** The run's. */
  readonly status: RunStatus;
  readonly item?: string;
  readonly stage?: string;
  readonly reason: string;
}

/** A finished worktree, or a completed run that has none. */
export interface ReadyRow extends ReportRow {
  /** The key of the worktree, which under `awf do` is its task's. */
  readonly item?: string;
  readonly branch?: string;
  /** The branch that it has landed on. */
  readonly onto?: string;
  /** Absent if the worktree's checkpoints cannot be read. `awf diff` says why. */
  readonly diff?: {
    readonly files: number;
    readonly insertions: number;
    readonly deletions: number;
  };
  /** The command of the latest check there, if that passed. */
  readonly check?: string;
}

/** A run that is live, or will go on by itself. */
export interface UnderWayRow extends ReportRow {
  readonly status: RunStatus;
  /** What it waits for, or the stage that it is in. */
  readonly reason?: string;
  /** When it will be woken. */
  readonly wakeAt?: number;
}

export interface AssumptionRow extends ReportRow {
  readonly assumption: AssumptionDescription;
}

export interface CostRow extends ReportRow {
  readonly usage: Usage;
}
