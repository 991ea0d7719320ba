import { messageOf } from "@awf/core";
import { isLast, type StepIndex } from "@awf/core/internal";

/** Tracks which steps, stages and items threw each error in this attempt. */
export class Blame {
  readonly #steps: StepIndex;
  readonly #throwers = new Map<unknown, string[]>();

  constructor(steps: StepIndex) {
    this.#steps = steps;
  }

  note(error: unknown, id: string): void {
    this.#throwers.set(error, [...(this.#throwers.get(error) ?? []), id]);
  }

  /** Forgets the errors that were thrown in the item at `path`. */
  forget(path: string): void {
    for (const [error, ids] of this.#throwers)
      if (ids.some((id) => id.startsWith(path))) this.#throwers.delete(error);
  }

  /**
   * The steps whose error ended the attempt, or caused the error that did. An error counts as a
   * cause if it is in the `cause` chain. It also counts if `reason` quotes it, and its branch did
   * nothing afterwards.
   */
  for(error: unknown, reason: string): string[] {
    const causes = new Set<unknown>(error === undefined ? [] : [error]);
    for (const each of causes) {
      const { cause, errors } = (each ?? {}) as Partial<AggregateError>;
      if (cause !== undefined) causes.add(cause);
      for (const inner of Array.isArray(errors) ? errors : []) causes.add(inner);
    }
    return [...this.#throwers].flatMap(([thrown, ids]) => {
      const message = messageOf(thrown);
      const quoted = message !== "" && reason.includes(message);
      return causes.has(thrown) || (quoted && ids.every((id) => this.#isLast(id))) ? ids : [];
    });
  }

  #isLast(id: string): boolean {
    const step = this.#steps.get(id);
    return !step || step.kind === "item" || isLast(this.#steps, step);
  }
}
