import type { Scheduler } from "@awf/core";
import { Connection, WorkflowClient } from "@temporalio/client";
import { queueOf, type RunInput, WAKE, WORKFLOW, workflowIdOf } from "./protocol.ts";
import { type Server, unreachable } from "./server.ts";

/** Short, because a person may be waiting, and the workers make up for a wake that fails. */
const TIMEOUT_MS = 5000;
/**
 * Temporal's default timeout for a workflow task. A task that a paused worker took is retried after
 * it.
 */
const LONGEST_TASK_MS = 10_000;

export function wakerFor(server: Server): Scheduler["wake"] {
  const connection = Connection.lazy(server.connection);
  const client = new WorkflowClient({ connection, namespace: server.namespace });
  return async (pool, ref) => {
    const input: RunInput = { pool, ref };
    try {
      await connection.withDeadline(Date.now() + TIMEOUT_MS, () =>
        client.signalWithStart(WORKFLOW, {
          workflowId: workflowIdOf(pool, ref),
          taskQueue: queueOf(pool),
          args: [input],
          workflowTaskTimeout: Math.min(pool.leaseMs, LONGEST_TASK_MS),
          signal: WAKE,
        }),
      );
    } catch (error) {
      throw unreachable(server, error);
    }
  };
}
