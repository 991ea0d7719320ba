import { AWF, type Question, type RunState } from "@awf/core";
import type { OperatorQuestion } from "@awf/engine";

/** A question for the operator. */
export interface PendingQuestion extends Question {
  readonly id: string;
  readonly from: string;
  /**
   * The participant who is asked. Absent for an agent's own question, such as a request for
   * permission.
   */
  readonly to?: string;
  /** Set for a workflow's request, which is answered in the participant's name. */
  readonly isRequest?: true;
  /** What the agent goes on with if nobody answers in time. */
  readonly assume?: string;
  /** The agent has already gone on with its assumption. */
  readonly assumed?: true;
}

/**
 * The questions that wait for the operator. Agents' own questions arrive through `ask`, and
 * questions to participants are read from the record.
 */
export class Questions {
  readonly #own = new Map<PendingQuestion, (answer: string | null) => void>();
  /** Questions to participants that the operator has answered, or has left to other holders. */
  readonly setAside: Set<string> = new Set();
  #afk: boolean;

  constructor(afk: boolean) {
    this.#afk = afk;
  }

  get afk(): boolean {
    return this.#afk;
  }

  /** Turning `afk` off also brings back the questions that were left to other holders. */
  set afk(afk: boolean) {
    this.#afk = afk;
    if (afk) for (const question of this.#own.keys()) this.answer(question, null);
    else this.setAside.clear();
  }

  ask({ id, from, text, options }: OperatorQuestion, signal: AbortSignal): Promise<string | null> {
    if (this.#afk || signal.aborted) return Promise.resolve(null);
    const question = { id, from, text, options };
    const withdraw = () => this.answer(question, null);
    signal.addEventListener("abort", withdraw);
    return new Promise((resolve) => {
      this.#own.set(question, (answer) => {
        signal.removeEventListener("abort", withdraw);
        resolve(answer);
      });
    });
  }

  /** Answers an agent's own question. `null` means that nobody answered. */
  answer(question: PendingQuestion, answer: string | null): void {
    this.#own.get(question)?.(answer);
    this.#own.delete(question);
  }

  /**
   * Agents' own questions come first, since each keeps a turn waiting. Each kind is oldest first.
   */
  waiting(state: RunState): PendingQuestion[] {
    if (this.#afk) return [];
    const notSetAside = toParticipants(state).filter(({ id }) => !this.setAside.has(id));
    return [...this.#own.keys(), ...notSetAside];
  }
}

/** The open questions to participants, then the open requests. */
export function toParticipants({ questions, requests }: RunState): PendingQuestion[] {
  return [
    ...[...questions.values()].filter(({ to, participant }) => participant === to),
    ...[...requests.values()].map(
      ({ id, participant, text = "The workflow waits for a reply." }): PendingQuestion => ({
        id,
        from: AWF,
        to: participant,
        text,
        options: [],
        isRequest: true,
      }),
    ),
  ];
}
