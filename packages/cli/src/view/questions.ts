import { AWF, type Question, type RunState } from "@awf/core";
import type { OperatorQuestion } from "@awf/engine";

/** A question for the person at the prompt. */
export interface Asked extends Question {
  readonly id: string;
  readonly from: string;
  /** The participant that it is put to. An own question has none. */
  readonly to?: string;
  /** It is the workflow's request, which is answered in the participant's name. */
  readonly isRequest?: true;
  /** What the agent goes on with if nobody answers in time. */
  readonly assume?: string;
  /** It has gone on. */
  readonly assumed?: true;
}

/** The questions that wait for the person: own ones as they are asked, the rest from the record. */
export class Questions {
  readonly #own = new Map<Asked, (answer: string | null) => void>();
  /** Questions to participants that the person has answered, or has left to other holders. */
  readonly setAside: Set<string> = new Set();
  #afk: boolean;

  constructor(afk: boolean) {
    this.#afk = afk;
  }

  get afk(): boolean {
    return this.#afk;
  }

  /** Coming back brings back the questions that were left to other holders. */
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

  /** For an own question. */
  answer(question: Asked, answer: string | null): void {
    this.#own.get(question)?.(answer);
    this.#own.delete(question);
  }

  /** Own questions come first, since each holds a turn open. Each kind is oldest first. */
  waiting(state: RunState): Asked[] {
    if (this.#afk) return [];
    const notSetAside = toParticipants(state).filter(({ id }) => !this.setAside.has(id));
    return [...this.#own.keys(), ...notSetAside];
  }
}

/** The open questions to participants, then the open requests. */
export function toParticipants({ questions, requests }: RunState): Asked[] {
  return [
    ...[...questions.values()].filter(({ to, participant }) => participant === to),
    ...[...requests.values()].map(
      ({ id, participant, text = "The workflow waits for a reply." }): Asked => ({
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
