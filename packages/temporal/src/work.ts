import { fileURLToPath } from "node:url";
import { messageOf, type Pool, type PoolWorker } from "@awf/core";
import { Context } from "@temporalio/activity";
import { DefaultLogger, NativeConnection, Runtime, Worker } from "@temporalio/worker";
import { type Activities, queueOf } from "./protocol.ts";
import { type Server, unreachable } from "./server.ts";

/** The same file whether this one runs from `src` or from `dist`. */
const BUNDLE = fileURLToPath(new URL("../dist/workflow-bundle.js", import.meta.url));
const HEARTBEATS_PER_LEASE = 5;
/**
 * In effect no limit. A worker accepts its own runs at once, and they send heartbeats while they
 * wait for a slot. A run left in the queue could not tell a busy worker from a dead one.
 */
const OWN_RUNS = 10_000;
const CACHED_WORKFLOWS = 500;
/** Few, because each open poll of a paused worker takes a task, which then has to time out. */
const POLLS = 2;

export async function work(server: Server, pool: Pool, worker: PoolWorker): Promise<void> {
  const beatMs = Math.ceil(pool.leaseMs / HEARTBEATS_PER_LEASE);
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
 * The activity ignores cancellation. Only the record says whether an attempt is over, so trouble
 * with Temporal never costs a turn.
 */
function activitiesOf(worker: PoolWorker, beatMs: number): Activities {
  return {
    async advance(ref, gone) {
      const context = Context.current();
      const heartbeat = setInterval(() => context.heartbeat(), beatMs);
      try {
        return await worker.advance(ref, gone ?? undefined);
      } finally {
        clearInterval(heartbeat);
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
