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

  /** `onProblem` is called once for a problem, however many tries in a row meet it. */
  constructor(onProblem: (problem: string) => void) {
    this.#onProblem = onProblem;
  }

  /**
   * Makes the job due now. A running job runs once more afterwards, since it may have missed the
   * cause.
   */
  makeDue(): void {
    this.dueAt = 0;
  }

  /** Clears the job's next run and its problem, because it has nothing left to do. */
  clear(): void {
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

  /**
   * `work` returns the time at which the job is next due. If `work` rejects, the job is retried
   * with backoff.
   */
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
