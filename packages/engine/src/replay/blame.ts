import { messageOf } from "@awf/core";
import { isLast, type StepIndex } from "@awf/core/internal";

/** Follows each error through the steps, stages and items that threw it in this attempt. */
export class Blame {
  readonly #steps: StepIndex;
  readonly #throwers = new Map<unknown, string[]>();

  constructor(steps: StepIndex) {
    this.#steps = steps;
  }

  note(error: unknown, id: string): void {
    this.#throwers.set(error, [...(this.#throwers.get(error) ?? []), id]);
  }

  /** What was thrown in the item at `path` no longer counts. */
  forget(path: string): void {
    for (const [error, ids] of this.#throwers)
      if (ids.some((id) => id.startsWith(path))) this.#throwers.delete(error);
  }

  /**
   * The steps whose error ended the attempt, or caused the one that did. An error is a cause if it
   * is a `cause`, or if `reason` quotes it and its branch did nothing after it.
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
