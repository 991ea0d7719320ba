/** What an attempt is busy with. When it is nothing, the attempt only waits for input or a time. */
export class Activity {
  #code = 0;
  #work = 0;

  /** Whether the workflow's own code is running, or waits for something that awf cannot see. */
  get inCode(): boolean {
    return this.#code > 0;
  }

  /** Whether nothing is under way at all. */
  get idle(): boolean {
    return this.#code === 0 && this.#work === 0;
  }

  /** Counts a stretch of the workflow's own code, until the result is called. */
  enterCode(): () => void {
    this.#code++;
    return () => void this.#code--;
  }

  async code<Value>(run: () => Value | PromiseLike<Value>): Promise<Value> {
    const leave = this.enterCode();
    try {
      return await run();
    } finally {
      leave();
    }
  }

  /** Counts awf's own work, such as a turn or a write. */
  async working<Value>(run: () => Promise<Value>): Promise<Value> {
    this.#work++;
    try {
      return await run();
    } finally {
      this.#work--;
    }
  }
}
