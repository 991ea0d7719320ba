import type { Sent, ToolCall } from "../values/agent-actions.ts";
import type { Usage } from "../values/usage.ts";
import type { Checkpoint } from "../workspace/checkpoints.ts";

/** The place in the run, and the files, at which an agent went on with its assumption. */
export interface AssumedAt {
  /** The `agent.run` that asked. */
  readonly step: string;
  /** The path of the item, child or stage around that call. Empty at the top level. */
  readonly branch: string;
  /** The key of the agent's worktree. */
  readonly worktree: string;
  /**
   * The files before any work rested on the assumption. Absent if no files are saved, as in a test.
   */
  readonly checkpoint?: Checkpoint;
  /**
   * The git ref that will keep the work if it is undone. Chosen in advance, so that `awf reply` can
   * print it.
   */
  readonly ref?: string;
}

export interface Assumed extends AssumedAt {
  /** The question's id. */
  readonly id: string;
  readonly agent: string;
  readonly participant: string;
  readonly question: string;
  readonly assume: string;
}

export type AssumptionEnd = Readonly<
  | { kind: "confirmed" }
  /** The route's `timeout` passed, which counts as a confirmation. */
  | { kind: "stands" }
  | { kind: "overruled"; answer: string; by: string }
  /** The question closed in any other way, which fails the branch. */
  | { kind: "lapsed"; detail: string }
  /** The work that made the assumption was rewound. This may follow any other end. */
  | { kind: "withdrawn"; detail: string }
>;

export type AssumptionEntry = Readonly<
  | ({ type: "assumed" } & Assumed)
  | ({ type: "assumption-ended"; end: AssumptionEnd } & Pick<Assumed, "id" | "participant" | "ref">)
>;

/** What the agent is told when its `step` is done again. */
export interface Overruled
  extends Pick<Assumed, "id" | "step" | "participant" | "question" | "assume" | "ref"> {
  readonly answer: string;
  /** The ids of the earlier unconfirmed assumptions. Undoing any of them withdraws this answer. */
  readonly restsOn: readonly string[];
  /** The agent's later questions, whose answers no longer count. */
  readonly withdrawn: readonly Pick<Sent, "to" | "text">[];
  /**
   * What the agent had already sent, so that the new operation repeats none of it. The overruled
   * question has its answer here.
   */
  readonly sent: readonly Sent[];
  readonly toolCalls: readonly ToolCall[];
}

/** An assumption that still matters: it holds work back, or a rewind may yet withdraw it. */
export interface Assumption extends Assumed {
  /**
   * The position of its entry, counted from 1. All that began later in its branch rests on the
   * assumption.
   */
  readonly position: number;
  readonly at: number;
  /** The usage of the turns that have ended in its worktree since it was made. */
  readonly usage: Usage;
  /**
   * What the asking operation had sent by then, except other questions that it still waited for.
   */
  readonly sent: readonly Sent[];
  readonly toolCalls: readonly ToolCall[];
  /**
   * The agent's later questions, which an overruling withdraws. An assumed question has its `ref`.
   */
  readonly askedSince?: readonly (Pick<Sent, "id" | "to" | "text"> & Pick<AssumedAt, "ref">)[];
  /** Absent while its question is open. */
  readonly end?: Exclude<AssumptionEnd, { kind: "withdrawn" }>;
}
