import type { Question } from "@awf/core";

/** The person at the attempt's terminal. An attempt in the background has no operator. */
export interface Operator {
  /**
   * Resolves to the answer, or to `null` if nobody answered. Several questions may be open at once.
   * `signal` aborts when the question ends in another way, and any later answer is ignored.
   */
  ask(question: OperatorQuestion, signal: AbortSignal): Promise<string | null>;
}

export interface OperatorQuestion extends Question {
  readonly id: string;
  /** An agent's key, or `awf` for the workflow's own question. */
  readonly from: string;
}

/** What an agent is doing in its turn. This is not recorded, though the transcript has it. */
export type ActivityListener = (
  agent: string,
  activity: { readonly kind: "text" | "reasoning" | "tool"; readonly text: string },
) => void;
