import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { messageOf, type RunRecord, type Store } from "@awf/core";
import { removeSocket } from "../liveness.ts";
import { isDue } from "../wake.ts";
import type { Cluster } from "./cluster.ts";

export interface AttemptHost {
  readonly cluster: Cluster;
  readonly store: Store;
  /** The worker's. */
  readonly name: string;
  /** The path of the `awf` command. */
  readonly awf: string;
  /** Winds the attempt down, for another worker to go on from. */
  readonly signal: AbortSignal;
}

/** Runs a due run's next attempt in a child process, and records what the child could not. */
export async function workAttempt(host: AttemptHost, run: RunRecord): Promise<void> {
  const { ref, attempt: after } = run.state;
  const token = crypto.randomUUID();
  // Held here, so that the attempts of a worker that is paused or cut off lapse with it.
  const release = await host.store.leases?.hold(token);
  try {
    const before = run.state.failedWakes;
    const reason = await runChild(host, ref, after, token).catch(messageOf);
    await run.catchUp();
    const { attempt, start, failedWakes } = run.state;
    if (attempt === after) {
      const untold = isDue(run.state) && failedWakes === before && !host.signal.aborted;
      if (untold) await run.submit({ type: "fail-wake", of: after, reason });
    } else if (start?.process?.token === token) {
      if (!run.state.ending) await run.submit({ type: "mark-interrupted", of: attempt });
      await removeSocket(start.process.socket);
      if (host.signal.aborted && run.state.ending?.outcome === "interrupted") {
        // Handed back: being stopped with its worker is no crash, and uses up none of its tries.
        const { launch, deadline } = start;
        const later = { how: "wake", after: attempt } as const;
        await run.submit({ type: "submit", launch, deadline, later });
      }
    }
  } finally {
    await release?.();
  }
}

/** Gives an account of the child's end. */
async function runChild(
  { cluster, name, awf, signal }: AttemptHost,
  ref: string,
  after: number,
  token: string,
): Promise<string> {
  signal.throwIfAborted();
  const { project, runRoot } = cluster;
  mkdirSync(join(runRoot, ref), { recursive: true });
  const logFile = join(runRoot, ref, "wake.log");
  const log = openSync(logFile, "a", 0o600);
  const words = [awf, "--wake", runRoot, ref, String(after), name, token];
  // Detached, or a Ctrl-C meant for the worker would cancel the run. It ends with its channel.
  const child = spawn(process.execPath, words, {
    cwd: project,
    detached: true,
    stdio: ["ignore", log, log, "ipc"],
  });
  closeSync(log);
  const windDown = () => child.kill("SIGTERM");
  signal.addEventListener("abort", windDown);
  try {
    const [code, killedBy] = await once(child, "exit");
    return `its process ended (${killedBy ?? `exit code ${code}`}); see ${logFile} on ${name}`;
  } finally {
    signal.removeEventListener("abort", windDown);
  }
}
