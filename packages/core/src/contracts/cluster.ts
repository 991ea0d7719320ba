import type { Store } from "./store.ts";

/** The configuration's `store`: a record that many machines share. */
export interface StoreProvider {
  /** A name to show in messages. It holds no secret. */
  readonly name: string;
  /** Without `create`, rejects with `no-run` if the record does not exist yet. */
  open(options?: { readonly create?: boolean }): Promise<Store>;
}

/** The configuration's `scheduler`. It decides only when and where to look at a run. */
export interface Scheduler {
  /** A name to show in messages. It holds no secret. */
  readonly name: string;
  /** Makes some worker call `advance` on the run soon. Resolves once that request is durable. */
  wake(pool: Pool, ref: string): Promise<void>;
  /** Resolves when the worker's signal has aborted and its calls are over. */
  work(pool: Pool, worker: PoolWorker): Promise<void>;
}

/** The workers of one record. */
export interface Pool {
  /** The record's id. */
  readonly id: string;
  /** How long to wait for a worker that has stopped responding. */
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
   * Runs the next attempt if one is due. Safe to call at any time, any number of times. `gone`
   * names a worker that did not answer, which allows its run to move to this worker.
   */
  advance(ref: string, gone?: string): Promise<NextLook>;
}

export interface NextLook {
  /** Nothing more happens to the run unless an operator continues it. */
  readonly over?: true;
  /** How soon to call `advance` again. Absent if only a `wake` should cause that call. */
  readonly inMs?: number;
  /** The worker whose disk has the run's sessions. */
  readonly worker?: string;
}
