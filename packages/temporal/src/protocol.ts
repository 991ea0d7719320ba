import type { NextLook, Pool } from "@awf/core";

// These names and shapes are in Temporal's histories, so none may change.

export const WORKFLOW = "awfRun";
export const WAKE = "wake";

export interface RunInput {
  readonly pool: Pool;
  readonly ref: string;
  /** The worker that has the run, carried over a continue-as-new. */
  readonly worker?: string;
}

export interface Activities {
  advance(ref: string, gone?: string): Promise<NextLook>;
}

/** Every worker polls two task queues: the pool's, and its own. */
export function queueOf({ id }: Pool, worker?: string): string {
  return worker === undefined ? `awf-${id}` : `awf-${id}@${worker}`;
}

export function workflowIdOf({ id }: Pool, ref: string): string {
  return `awf-${id}/${ref}`;
}
