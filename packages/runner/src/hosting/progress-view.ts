import type { Entry, RunState } from "@awf/core";
import type { ActivityListener, Attempt, Operator } from "@awf/engine";

export interface HostedAttempt extends Pick<Attempt, "record" | "tell"> {
  /** Resolves once the service has been told of the attempt, or at once if it need not be. */
  readonly informed: Promise<void>;
  /** Makes the attempt go on as if started with `--detach`, and returns the file for its output. */
  detach(): Promise<{ readonly logFile: string }>;
}

/** What the operator sees of an attempt until it ends. The ending is not the view's to print. */
export interface ProgressView {
  /** Called with the entries of earlier attempts, before this attempt starts. */
  recall?(entries: readonly Entry[]): void;
  show(entries: readonly Entry[], state: RunState): void;
  /** Absent when nobody is at the prompt. */
  readonly operator?: Operator;
  readonly onActivity?: ActivityListener;
  /** Gives the view the attempt that typed lines go to. */
  attach(attempt: HostedAttempt): void;
  /** A first Ctrl-C is cancelling the attempt. */
  onCancelling(): void;
  /** Gives the terminal back. */
  close(): void;
}
