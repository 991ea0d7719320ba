import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { isatty } from "node:tty";

/** Whether someone can see a live view and type into it. */
export function canShowLiveView(): boolean {
  return [0, 1, 2].every(isatty) && process.env.TERM !== "dumb" && inForeground();
}

/** False for a job that the shell runs in the background, which may not read the keyboard. */
export function inForeground(): boolean {
  const [own, foreground] = processGroups();
  return !(Number(foreground) > 0) || own === foreground;
}

function processGroups(): (string | undefined)[] {
  try {
    const stat = readFileSync("/proc/self/stat", "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return [fields[2], fields[5]];
  } catch {
    const args = ["-o", "pgid=", "-o", "tpgid=", "-p", String(process.pid)];
    return spawnSync("ps", args, { encoding: "utf8" }).stdout?.trim().split(/\s+/) ?? [];
  }
}
