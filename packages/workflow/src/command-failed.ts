import type { ExecResult } from "./workspace.ts";

const MARK = Symbol.for("awf.command-failed");

/**
 * What `wf.exec` rejects with under `reject: true`. Its message ends with the last lines of output.
 *
 * @example
 * if (error instanceof CommandFailedError && error.exitCode === 2) wf.log(error.stderr);
 */
export class CommandFailedError extends Error implements Omit<ExecResult, "ok"> {
  override readonly name: string = "CommandFailedError";
  readonly exitCode: number | null;
  readonly stdout: string;
  readonly stderr: string;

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

  /** `instanceof` holds across duplicate installs. */
  static override [Symbol.hasInstance](error: unknown): error is CommandFailedError {
    return typeof error === "object" && error !== null && MARK in error;
  }
}
