import type { Socket } from "node:net";
import { shellWords } from "@awf/core/internal";
import { startSweeper } from "./sweep.ts";

export interface Watchdog {
  readonly alive: boolean;
  /** Replaces the list of process groups that the watchdog must kill. */
  watch(groups: readonly number[]): void;
  /** Makes the watchdog kill and clean up now. Resolves when it has exited. */
  dismiss(): Promise<void>;
  /** Stops the watchdog, and leaves the processes and paths alone. */
  callOff(): Promise<void>;
}

/**
 * Starts a shell that waits on a pipe from this process. The kernel closes the pipe however this
 * process dies. The shell then kills the marked trees, as `sweepNarrowly` does if `narrow` is set,
 * and removes `paths`. The shell does not keep the event loop alive.
 */
export function startWatchdog(mark: string, paths: readonly string[], narrow = false): Watchdog {
  const shell = startSweeper(
    "awf-watchdog",
    mark,
    `${narrow ? "narrow=1; " : ""}while read -r line; do groups=$line; done; sweep; rm -rf -- ${shellWords(paths)}`,
  );
  let alive = true;
  const exited = new Promise<void>((resolve) => {
    const onGone = () => {
      alive = false;
      resolve();
    };
    shell.on("error", onGone).on("exit", onGone);
  });
  const pipe = shell.stdin as Socket | null;
  pipe?.on("error", () => {}).unref();
  shell.unref();

  return {
    get alive() {
      return alive;
    },
    watch(groups) {
      pipe?.write(`${groups.join(" ")}\n`);
    },
    dismiss() {
      shell.ref();
      pipe?.end();
      return exited;
    },
    callOff() {
      shell.ref();
      shell.kill("SIGKILL");
      return exited;
    },
  };
}
