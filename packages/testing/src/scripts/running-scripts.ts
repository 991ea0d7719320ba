/** One script, from its start until it returns or is abandoned. */
export interface RunningScript {
  /** Marks `promise` as one that the engine or the virtual clock settles. */
  waitFor<Value>(promise: Promise<Value>): Promise<Value>;
  end(): void;
}

/**
 * Tracks whether any script is doing real work, during which the virtual clock must stand still.
 */
export class RunningScripts {
  readonly #scripts = new Set<{ waits: number }>();

  get inCode(): boolean {
    return [...this.#scripts].some(({ waits }) => waits === 0);
  }

  start(): RunningScript {
    const script = { waits: 0 };
    this.#scripts.add(script);
    return {
      waitFor(promise) {
        script.waits++;
        return promise.finally(() => script.waits--);
      },
      end: () => void this.#scripts.delete(script),
    };
  }
}
