import type { Question } from "@awf/core";

/** The person at the prompt. An attempt that is given none has nobody there. */
export interface Operator {
  /**
   * Gives the answer, or `null` for "nobody answered". Several may be up at once. `signal` aborts
   * when the question ends some other way; what is given after that is ignored.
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
