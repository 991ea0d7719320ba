import { spawnSync } from "node:child_process";

/** False for a zombie too: a container may have nothing that reaps orphans. */
export function isRunning(pid: number): boolean {
  return /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid)]).stdout.toString());
}
