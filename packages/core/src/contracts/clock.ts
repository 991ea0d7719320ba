/** All times are milliseconds since the epoch. */
export interface Clock {
  now(): number;
  /** Calls `fire` once, never before `time` and never synchronously. The result cancels it. */
  at(time: number, fire: () => void): () => void;
  /**
   * The total time for which this process could not run: the machine slept, or the process was
   * stopped or blocked. Absent on a clock where that cannot happen.
   */
  pausedMs?(): number;
}
