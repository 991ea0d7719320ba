import { messageOf } from "@awf/core";

const FIRST_RETRY_MS = 5000;
const LONGEST_RETRY_MS = 900_000;

/** A job that runs again when it is due, and never twice at once. */
export class RecurringJob {
  dueAt: number | undefined;
  running = false;
  /** Why the latest try failed. */
  problem: string | undefined;
  readonly #onProblem: (problem: string) => void;
  #failures = 0;

  /** `onProblem` hears of a problem once, however many tries in a row meet it. */
  constructor(onProblem: (problem: string) => void) {
    this.#onProblem = onProblem;
  }

  /** If it is running, it runs once more afterwards, since it may have missed the cause. */
  ask(): void {
    this.dueAt = 0;
  }

  /** There is no longer anything for it to do. */
  dismiss(): void {
    this.dueAt = undefined;
    this.problem = undefined;
  }

  isDue(now: number): boolean {
    return !this.running && (this.dueAt ?? Infinity) <= now;
  }

  /** Whether it is running, or is about to. */
  get busy(): boolean {
    return this.running || this.dueAt === 0;
  }

  /** Whether it is running, or will run again. */
  get pending(): boolean {
    return this.running || this.dueAt !== undefined;
  }

  /** `work` gives the time at which it is next due. If it rejects, it is tried again with a backoff. */
  async run(work: () => Promise<number | undefined>): Promise<void> {
    this.running = true;
    this.dueAt = undefined;
    try {
      const nextAt = await work();
      this.dueAt ??= nextAt;
      this.problem = undefined;
      this.#failures = 0;
    } catch (error) {
      const problem = messageOf(error);
      if (problem !== this.problem) this.#onProblem(problem);
      this.problem = problem;
      const pause = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
      this.dueAt ??= Date.now() + pause;
    } finally {
      this.running = false;
    }
  }
}
