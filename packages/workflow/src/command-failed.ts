import type { ExecResult } from "./workspace.ts";

const MARK = Symbol.for("awf.command-failed");

/**
 * The error that `wf.exec` rejects with when a command fails and you gave `reject: true`. The
 * message ends with the last lines of the command's output.
 *
 * @example
 * ```ts
 * if (error instanceof CommandFailedError && error.exitCode === 2) wf.log(error.stderr);
 * ```
 */
export class CommandFailedError extends Error implements Omit<ExecResult, "ok"> {
  /** Always `"CommandFailedError"`. */
  override readonly name: string = "CommandFailedError";
  /** The exit code. `null` if the command could not start, timed out or was killed. */
  readonly exitCode: number | null;
  /** The last 64 KiB of standard output. */
  readonly stdout: string;
  /** The last 64 KiB of standard error. */
  readonly stderr: string;

  /** awf makes these errors. Your code only needs to catch them. */
  constructor(message: string, { exitCode, stdout, stderr }: Omit<ExecResult, "ok">) {
    super(message);
    this.exitCode = exitCode;
    this.stdout = stdout;
    this.stderr = stderr;
  }

  static {
    // On the prototype, since a replay rebuilds the error without calling its constructor.
    Object.defineProperty(CommandFailedError.prototype, MARK, { value: true });
  }

  /** Makes `instanceof` work even if the error came from another copy of this package. */
  static override [Symbol.hasInstance](error: unknown): error is CommandFailedError {
    return typeof error === "object" && error !== null && MARK in error;
  }
}
