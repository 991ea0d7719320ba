import type { Duration, Hold, RunStatus, Usage } from "@awf/core";
import type { AssumptionDescription } from "../assumptions/describe-assumptions.ts";
import type { NextStep } from "../next-steps/steps.ts";
import type { RecordOptions } from "../record/record.ts";

/** The options of `report`. */
export interface ReportOptions extends RecordOptions {
  /** Reports on only this run, however old it is. You cannot also give `since`. */
  readonly run?: string;
  /**
   * Covers the runs that were active within this time, and all that still wait. Default: `"24h"`.
   */
  readonly since?: Duration;
  /** Covers every such run, even if there are more than 100. Default: `false`. */
  readonly all?: boolean;
}

/**
 * What `awf report` shows. `needsYou` is oldest first, and the other lists start with the most
 * recently active run. Times are in milliseconds since the epoch. Later versions add fields, and
 * kinds of row.
 */
export interface Report {
  /** When the report was made. */
  readonly at: number;
  /** The start of the period that the report covers. Absent from the report of one run. */
  readonly since?: number;
  /** The open questions and requests, and the held runs. */
  readonly needsYou: readonly NeedsYouRow[];
  /** The failed items and runs. */
  readonly failed: readonly FailedRow[];
  /** The finished work. */
  readonly ready: readonly ReadyRow[];
  /** The runs that are working, or will go on by themselves. */
  readonly underWay: readonly UnderWayRow[];
  /**
   * The assumptions that were settled in the period, if any. An open assumption is with its
   * question in `needsYou`.
   */
  readonly settledAssumptions?: readonly AssumptionRow[];
  /**
   * The total usage, since its start, of each run that was active in the period and used a model.
   */
  readonly costs: readonly CostRow[];
  /** The sum of `costs`. */
  readonly usage: Usage;
  /**
   * Present if some runs are left out, from `usage` too. `all` includes them. `needsYou` is always
   * complete.
   */
  readonly more?: true;
}

/** The fields that every row of a report has. */
export interface ReportRow {
  /** The run's name, `{workflow}/{id}`. */
  readonly ref: string;
  /** When the question was asked or the request last changed, or else the run's latest activity. */
  readonly at: number;
  /** Present if scripts played the run's agents. */
  readonly rehearsal?: true;
  /** What you can do about this row, most urgent first. There is at least one step. */
  readonly next: readonly NextStep[];
}

/** Something that waits for a person. Test `kind` to tell which. */
export type NeedsYouRow = ReportRow &
  Readonly<
    | {
        /** An agent's question to a participant. */
        kind: "question";
        /** The question's id, for the `to` of `reply`. */
        id: string;
        /** The key of the agent that asks. */
        from: string;
        /** The key of the participant who is asked. */
        participant: string;
        /** The question. */
        text: string;
        /** The answers that the agent suggests. */
        options?: readonly string[];
        /** What the agent goes on with at `assumeAt`, unless it has an answer by then. */
        assume?: string;
        /** When the agent goes on with `assume`. */
        assumeAt?: number;
        /**
         * The work that rests on `assume`, once the agent has gone on. Beyond 100 runs, this needs
         * `all`.
         */
        assumption?: AssumptionDescription;
        /** When the question closes if nobody has answered. */
        until?: number;
      }
    | {
        /** The workflow's own code waits for a participant. */
        kind: "request";
        /** The request's id, for the `to` of `reply`. */
        id: string;
        /** The key of the participant who is asked. */
        participant: string;
        /** The workflow's latest post to that participant, if any. */
        text?: string;
        /** When the wait ends if nobody has answered. */
        until?: number;
      }
    | {
        /** The run cannot go on until you fix something. */
        kind: "held";
        /** The kind of problem. */
        code: Hold["code"];
        /** The problem, in words for a person. */
        why: string;
      }
  >;

/** A failed item, or a run that ended badly for a reason other than a failed item. */
export interface FailedRow extends ReportRow {
  /** The run's status. */
  readonly status: RunStatus;
  /** The key of the item that failed. Absent if the row is about the whole run. */
  readonly item?: string;
  /** The stage in which the run ended, if any. */
  readonly stage?: string;
  /** Why the item or the run failed. */
  readonly reason: string;
}

/** A worktree whose work is finished, or a completed run that has no worktree. */
export interface ReadyRow extends ReportRow {
  /** The worktree's key. Under `awf do`, that is the task's key. */
  readonly item?: string;
  /** The worktree's branch. */
  readonly branch?: string;
  /** The branch that the work has landed on, if any. */
  readonly onto?: string;
  /** The size of the changes. Absent if git cannot read them: `awf diff` says why. */
  readonly diff?: {
    /** How many files changed. */
    readonly files: number;
    /** How many lines were added. */
    readonly insertions: number;
    /** How many lines were removed. */
    readonly deletions: number;
  };
  /** The command of the latest check in the worktree, if that check passed. */
  readonly check?: string;
}

/** A run that is live, or will go on by itself. */
export interface UnderWayRow extends ReportRow {
  /** The run's status. */
  readonly status: RunStatus;
  /** What the run waits for, or the stage that it is in. */
  readonly reason?: string;
  /** When the run will be woken. */
  readonly wakeAt?: number;
}

/** An assumption that is no longer open. */
export interface AssumptionRow extends ReportRow {
  /** The assumption, and what became of it. */
  readonly assumption: AssumptionDescription;
}

/** What one run has cost. */
export interface CostRow extends ReportRow {
  /** The tokens and cost of the whole run. */
  readonly usage: Usage;
}
