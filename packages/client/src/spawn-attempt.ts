import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import type { RunState } from "@awf/core";
import { wakingEnvironment } from "./waking-environment.ts";

/**
 * Starts the process of the run's next attempt, to outlive this one. Rejects if it cannot be
 * started. `exited` aborts, with an account of it as the reason, if that process ends.
 */
export async function spawnAttempt(
  runRoot: string,
  { ref, attempt, start }: RunState,
): Promise<{ readonly exited: AbortSignal }> {
  const { cwd, waking } = start?.launch ?? {};
  if (cwd === undefined || !waking) throw new Error("it was not started by the awf command");
  const missing = [cwd, waking.node, waking.awf].find((path) => !existsSync(path));
  if (missing !== undefined) throw new Error(`${missing} is gone`);
  const env = await wakingEnvironment(cwd, waking);

  mkdirSync(join(runRoot, ref), { recursive: true });
  const logFile = join(runRoot, ref, "wake.log");
  const log = openSync(logFile, "a", 0o600);
  try {
    // Later versions of awf are started with these words too.
    const words = [waking.awf, "--wake", runRoot, ref, String(attempt)];
    const child = spawn(waking.node, words, {
      cwd,
      env,
      detached: true,
      stdio: ["ignore", log, log],
    });
    const exit = new AbortController();
    child.on("exit", (code, signal) =>
      exit.abort(`its process ended (${signal ?? `exit code ${code}`}); see ${logFile}`),
    );
    await once(child, "spawn");
    child.unref();
    return { exited: exit.signal };
  } finally {
    closeSync(log);
  }
}
