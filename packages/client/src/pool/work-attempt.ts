import { messageOf, type RunRecord, type Store } from "@awf/core";
import { holdOf } from "@awf/core/internal";
import { wakeFailure } from "../holding/failed-wake.ts";
import { lastHeartbeat } from "../liveness/heartbeat.ts";
import { removeSocket } from "../liveness/liveness.ts";
import { loadLimitMs, whyNotLoaded } from "../spawning/load-limit.ts";
import type { Cluster } from "./cluster.ts";

export interface AttemptHost {
  readonly cluster: Cluster;
  readonly store: Store;
  /** The worker's name. */
  readonly name: string;
  /** The path of the `awf` command. */
  readonly awf: string;
  /** Interrupts the attempt, so that another worker can continue the run. */
  readonly signal: AbortSignal;
}

/** Runs a due run's next attempt in a child process, and records what the child could not. */
export async function workAttempt(host: AttemptHost, run: RunRecord): Promise<void> {
  const { ref, attempt: after, position } = run.state;
  const token = crypto.randomUUID();
  // The worker holds the lease, so that its attempts lose theirs if it is paused or disconnected.
  const release = await host.store.leases?.hold(token);
  try {
    const reason = await runChild(host, ref, after, token).catch(messageOf);
    await run.catchUp();
    const { attempt, start } = run.state;
    if (attempt === after) {
      const since = await host.store.read(ref, position);
      if (host.signal.aborted || since.some(({ type }) => type === "wake-failed")) return;
      const failure = wakeFailure(reason, ref);
      await run.submit({ type: "fail-wake", of: after, worker: host.name, ...failure });
    } else if (start?.process?.token === token) {
      const aliveAt = await lastHeartbeat(start.process.socket);
      if (!run.state.ending) await run.submit({ type: "mark-interrupted", of: attempt, aliveAt });
      removeSocket(start.process.socket);
      const wasCut =
        run.state.ending?.outcome === "interrupted" || holdOf(run.state)?.code === "crashing";
      if (host.signal.aborted && wasCut) {
        // Resubmit the run. Stopping with its worker is not a crash, and uses up none of its tries.
        const { launch, deadline } = start;
        const later = { how: "wake", after: attempt, early: true } as const;
        await run.submit({ type: "submit", launch, deadline, later });
      }
    }
  } finally {
    await release?.();
  }
}

/** Resolves when the child exits, to the reason to record in case it started no attempt. */
async function runChild(
  { cluster, name, awf, signal }: AttemptHost,
  ref: string,
  after: number,
  token: string,
): Promise<string> {
  // Loaded here, so that a command which only reads the record does not pay for it.
  const { spawnAttempt } = await import("../spawning/spawn-attempt.ts");
  signal.throwIfAborted();
  const { project, runRoot } = cluster;
  const loadMs = loadLimitMs();
  const spawnedAt = performance.now();
  // The lease ends with this worker, so the child process must end with it too.
  const child = await spawnAttempt(
    { task: "wake", runRoot, ref, after, loadMs, worker: { name, token } },
    { node: process.execPath, awf, cwd: project },
  );
  const { windDown } = child;
  if (signal.aborted) windDown();
  signal.addEventListener("abort", windDown);
  try {
    const account = `${await child.exited}; see ${child.logFile} on ${name}`;
    return whyNotLoaded(account, performance.now() - spawnedAt, loadMs);
  } finally {
    signal.removeEventListener("abort", windDown);
  }
}
