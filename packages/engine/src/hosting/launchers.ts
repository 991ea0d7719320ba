import { createHash } from "node:crypto";
import { lstatSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { replaceFile } from "@awf/files/internal";

/**
 * Where an agent's `wfa` is in every attempt, so that a command from earlier in its conversation
 * still works. The path is short, since the model pays for it in every request.
 */
export function launcherPath(launchers: string, runFolder: string, key: string): string {
  const digest = createHash("sha256").update(`${runFolder}\0${key}`).digest();
  const name = digest.readBigUInt64BE().toString(36).padStart(8, "0").slice(-8);
  return join(launchers, name, "wfa");
}

/**
 * Installs a copy of the channel's `launcher` at `path`. Returns a function that removes the copy,
 * unless another launcher has replaced it.
 */
export function installLauncher(path: string, launcher: string): () => void {
  const script = readFileSync(launcher, "utf8");
  // Skip an unchanged file: replacing one costs as much as a sync, and each answer reopens the
  // session.
  if (!isInstalled(path, script)) {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    replaceFile(path, script, { mode: 0o700 });
  }
  return () => {
    try {
      if (readFileSync(path, "utf8") === script) rmSync(dirname(path), { recursive: true });
    } catch {
      // A launcher that is left behind is harmless. It only reports that the run has ended.
    }
  };
}

function isInstalled(path: string, script: string): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  const isRunnable = stats?.isFile() === true && (stats.mode & 0o777) === 0o700;
  return isRunnable && readFileSync(path, "utf8") === script;
}
