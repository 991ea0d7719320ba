import type { Store } from "./store.ts";

/** The configuration's `store`: a record that many machines share. */
export interface StoreProvider {
  /** For messages. Holds no secret. */
  readonly name: string;
  /** Without `create`, a record that is not there yet is `no-run`. */
  open(options?: { readonly create?: boolean }): Promise<Store>;
}

/** The configuration's `scheduler`. It decides only when and where to look at a run. */
export interface Scheduler {
  /** For messages. Holds no secret. */
  readonly name: string;
  /** Has some worker `advance` the run soon. Resolves once that is durable. */
  wake(pool: Pool, ref: string): Promise<void>;
  /** Resolves when the worker's signal has aborted and its calls are over. */
  work(pool: Pool, worker: PoolWorker): Promise<void>;
}

/** The workers of one record. */
export interface Pool {
  /** The record's. */
  readonly id: string;
  /** How long a silent worker is waited for. */
  readonly leaseMs: number;
}

export interface PoolWorker {
  /** The same after a restart. Workers with one name share a disk. */
  readonly name: string;
  readonly concurrency: number;
  readonly signal: AbortSignal;
  onReady(): void;
  warn(message: string): void;
  /**
   * Runs the next attempt if one is due, and may be called at any time, any number of times.
   * `gone` is a worker that did not answer, so that its run may move.
   */
  advance(ref: string, gone?: string): Promise<NextLook>;
}

export interface NextLook {
  /** Nothing more happens to the run unless an operator continues it. */
  readonly over?: true;
  /** Absent when only a `wake` calls for one. */
  readonly inMs?: number;
  /** Whose disk has the run's sessions. */
  readonly worker?: string;
}
