import type { Socket } from "node:net";
import { shellQuote } from "./shell-quote.ts";
import { startSweeper } from "./sweep.ts";

export interface Watchdog {
  readonly alive: boolean;
  /** Names the process groups that are running now, in place of those named before. */
  watch(groups: readonly number[]): void;
  /** Has it do its work now, and resolves when it has exited. */
  dismiss(): Promise<void>;
  /** Ends it with its work undone. */
  callOff(): Promise<void>;
}

/**
 * A shell that waits on a pipe from this process. The kernel closes the pipe however we die; the
 * shell then ends the marked trees and removes `paths`. It does not keep the event loop alive.
 * With `narrow`, it ends them as `sweepNarrowly` does.
 */
export function startWatchdog(mark: string, paths: readonly string[], narrow = false): Watchdog {
  const shell = startSweeper(
    "awf-watchdog",
    mark,
    `${narrow ? "narrow=1; " : ""}while read -r line; do groups=$line; done; sweep; rm -rf -- ${paths.map(shellQuote).join(" ")}`,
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
