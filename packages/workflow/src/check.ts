import type { Duration, ShellCommand } from "@awf/core";

/** What a check function returns. */
export interface CheckVerdict {
  /** Whether the check passed. */
  readonly ok: boolean;
  /** The text that the agent is shown if the check failed. */
  readonly output?: string;
}

/** A check written as a function. It runs in awf's own process, even for a sandboxed agent. */
export type CheckFunction = (context: {
  /** The folder that holds the work to check. */
  readonly cwd: string;
  /** Aborts when awf stops waiting for the check. */
  readonly signal: AbortSignal;
}) => CheckVerdict | PromiseLike<CheckVerdict>;

/**
 * Decides whether work is done: a command, which passes with exit code 0, or a function. Use the
 * object form to set the tries or a timeout.
 *
 * @example
 * ```ts
 * await dev.run({ prompt: "Fix the parser.", check: { command: "npm test", tries: 5 } });
 * ```
 */
export type Check =
  | ShellCommand
  | CheckFunction
  | {
      /** The command or function to run. */
      readonly command: ShellCommand | CheckFunction;
      /** How many times the check may run, including the first. Default: 3. */
      readonly tries?: number;
      /** The time limit of each try. */
      readonly timeout?: Duration;
    };
