/** All times are milliseconds since the epoch. */
export interface Clock {
  now(): number;
  /** Calls `fire` once, never before `time` and never synchronously. The result cancels it. */
  at(time: number, fire: () => void): () => void;
}
