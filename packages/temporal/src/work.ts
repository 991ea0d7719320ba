import { fileURLToPath } from "node:url";
import { messageOf, type Pool, type PoolWorker } from "@awf/core";
import { Context } from "@temporalio/activity";
import { DefaultLogger, NativeConnection, Runtime, Worker } from "@temporalio/worker";
import { type Activities, queueOf } from "./protocol.ts";
import { type Server, unreachable } from "./server.ts";

/** The same file whether this one runs from `src` or from `dist`. */
const BUNDLE = fileURLToPath(new URL("../dist/workflow-bundle.js", import.meta.url));
const BEATS_A_LEASE = 5;
/**
 * A worker takes its own runs at once, and they wait for a slot with their hearts beating. Left in
 * the queue, they could not tell a busy worker from a dead one.
 */
const OWN_RUNS = 10_000;
const CACHED_WORKFLOWS = 500;
/** Few, since each open poll of a paused worker swallows a task, which then has to time out. */
const POLLS = 2;

export async function work(server: Server, pool: Pool, worker: PoolWorker): Promise<void> {
  const beatMs = Math.ceil(pool.leaseMs / BEATS_A_LEASE);
  Runtime.install({
    logger: new DefaultLogger("ERROR", ({ message, meta }) =>
      worker.warn(`Temporal: ${message}${meta?.error ? ` (${messageOf(meta.error)})` : ""}`),
    ),
    telemetryOptions: { logging: { filter: { core: "ERROR", other: "ERROR" }, forward: {} } },
    shutdownSignals: [],
  });

  let connection: NativeConnection | undefined;
  try {
    connection = await NativeConnection.connect(server.connection);
    const common = {
      connection,
      namespace: server.namespace,
      identity: worker.name,
      activities: activitiesOf(worker, beatMs),
      maxHeartbeatThrottleInterval: beatMs,
      maxConcurrentWorkflowTaskPolls: POLLS,
      maxConcurrentActivityTaskPolls: Math.min(POLLS, worker.concurrency),
    };
    const pollers = [
      await Worker.create({
        ...common,
        taskQueue: queueOf(pool),
        workflowBundle: { codePath: BUNDLE },
        maxCachedWorkflows: CACHED_WORKFLOWS,
        stickyQueueScheduleToStartTimeout: beatMs,
        maxConcurrentActivityTaskExecutions: worker.concurrency,
      }),
      await Worker.create({
        ...common,
        taskQueue: queueOf(pool, worker.name),
        maxConcurrentActivityTaskExecutions: OWN_RUNS,
      }),
    ];
    await pollUntilStopped(pollers, worker);
  } catch (error) {
    throw unreachable(server, error);
  } finally {
    await connection?.close().catch(() => undefined);
  }
}

/**
 * A cancelled activity goes on. The record alone says whether an attempt is over, so trouble with
 * Temporal costs no turn.
 */
function activitiesOf(worker: PoolWorker, beatMs: number): Activities {
  return {
    async advance(ref, gone) {
      const context = Context.current();
      const heart = setInterval(() => context.heartbeat(), beatMs);
      try {
        return await worker.advance(ref, gone ?? undefined);
      } finally {
        clearInterval(heart);
      }
    },
  };
}

async function pollUntilStopped(pollers: readonly Worker[], worker: PoolWorker): Promise<void> {
  const stop = () => {
    for (const poller of pollers) if (poller.getState() === "RUNNING") poller.shutdown();
  };
  const running = pollers.map((poller) => poller.run().finally(stop));
  worker.signal.addEventListener("abort", stop);
  if (worker.signal.aborted) stop();
  else worker.onReady();
  await Promise.all(running);
}
