// Each woken attempt that is at work on this machine has an empty file in `working/`, under awf's
// home. The file's name starts with a pid, so the file of a process that has died does not count.
import { mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { uptime } from "node:os";
import { join } from "node:path";
import { isPidInUse } from "@awf/files/internal";
import { awfHome } from "../project/folders.ts";

export const MAX_RUNS = 8;

/** One of the `maxRuns` slots. The waking process holds it until the attempt has a process. */
export interface Reservation {
  passTo(pid: number): void;
  /** Does nothing once it has been passed on. */
  giveUp(): void;
}

/**
 * `undefined` if `maxRuns` attempts are working. If two processes race for the last slot, both may
 * lose.
 */
export function reserveSlot(maxRuns: number): Reservation | undefined {
  const file = join(folder(), `${process.pid}-${process.hrtime.bigint()}`);
  const giveUp = () => ignoringErrors(() => rmSync(file));
  ignoringErrors(() => mark(file));
  if (countWorking() <= maxRuns)
    return { giveUp, passTo: (pid) => ignoringErrors(() => renameSync(file, fileOf(pid))) };
  giveUp();
  return undefined;
}

/** Says whether this process's attempt is at work, or only waits. */
export function markWorking(working: boolean): void {
  const file = fileOf(process.pid);
  ignoringErrors(() => (working ? mark(file) : rmSync(file)));
}

export function countWorking(): number {
  const bootedAt = Date.now() - uptime() * 1000;
  let count = 0;
  ignoringErrors(() => {
    for (const name of readdirSync(folder())) {
      const file = join(folder(), name);
      const madeAt = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
      if (madeAt >= bootedAt && isPidInUse(Number.parseInt(name, 10))) count++;
      else rmSync(file, { force: true });
    }
  });
  return count;
}

function mark(file: string): void {
  mkdirSync(folder(), { recursive: true, mode: 0o700 });
  writeFileSync(file, "");
}

function folder(): string {
  return join(awfHome(), "working");
}

function fileOf(pid: number): string {
  return join(folder(), String(pid));
}

/** The count only limits the machine's load, so an unwritable home must not stop a wake. */
function ignoringErrors(change: () => void): void {
  try {
    change();
  } catch {
    // The attempt goes uncounted.
  }
}
