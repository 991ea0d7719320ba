import { execFileSync, spawnSync } from "node:child_process";

/** False for a zombie too: a container may have nothing that reaps orphans. */
export function isRunning(pid: number): boolean {
  return /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid)]).stdout.toString());
}

/** The living processes with `variable` in their environment, which survives however they detach. */
export function processesWith(variable: string): { pid: number; command: string }[] {
  return execFileSync("ps", ["axeww", "-o", "pid=", "-o", "command="], { maxBuffer: Infinity })
    .toString()
    .split("\n")
    .filter((row) => row.split(" ").includes(variable))
    .map((row) => ({ pid: Number.parseInt(row, 10), command: row.replace(/^ *\d+ /, "") }));
}

export function killIfAlive(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
  }
}
