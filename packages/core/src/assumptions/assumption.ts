import type { Sent, ToolCall } from "../calls.ts";
import type { Usage } from "../usage.ts";
import type { Checkpoint } from "../workspace/checkpoints.ts";

/** Where an agent stood when it was told to go on with what it had assumed. */
export interface AssumedAt {
  /** The `agent.run` that asked. */
  readonly step: string;
  /** The path of the item, child or stage around that call. The run's is empty. */
  readonly branch: string;
  /** The key of the agent's worktree. */
  readonly worktree: string;
  /** The files before any work rested on it. Absent where no files are saved, as in a test. */
  readonly checkpoint?: Checkpoint;
  /** The git ref that keeps the work, should that be undone. Known now, so that a reply can print it. */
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
  /** The work that made it was rewound. This may follow any other end. */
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
  /** The ids of the unconfirmed assumptions before it. Undoing one of those withdraws the answer. */
  readonly restsOn: readonly string[];
  /** The agent's later questions, whose answers no longer count. */
  readonly withdrawn: readonly Pick<Sent, "to" | "text">[];
  /** What the new operation begins with, so that it repeats none of it. The question has its answer. */
  readonly sent: readonly Sent[];
  readonly toolCalls: readonly ToolCall[];
}

/** An assumption that still matters: it holds work back, or a rewind may yet withdraw it. */
export interface Assumption extends Assumed {
  /** Of its entry, counted from 1 as a step's is. Whatever began later in its branch rests on it. */
  readonly position: number;
  readonly at: number;
  /** Of the turns that have ended in its worktree since. */
  readonly usage: Usage;
  /** What the asking operation had done by then, less the questions that it still waited for. */
  readonly sent: readonly Sent[];
  readonly toolCalls: readonly ToolCall[];
  /** The agent's later questions, which an overruling withdraws. One that was assumed has its `ref`. */
  readonly askedSince?: readonly (Pick<Sent, "id" | "to" | "text"> & Pick<AssumedAt, "ref">)[];
  /** Absent while its question is open. */
  readonly end?: Exclude<AssumptionEnd, { kind: "withdrawn" }>;
}
