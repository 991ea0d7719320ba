import type { Attempt } from "@awf/engine";
import { exitCodeOf } from "./exit-code.ts";
import { exitProcess, trapExit } from "./process-exit.ts";
import { DUPLICATE_SIGNAL_MS, endingOn } from "./signal-endings.ts";

type Stoppable = Pick<Attempt, "cancel" | "interrupt" | "fail" | "ended">;

/** Turns what happens to the process into the attempt's ending: signals, stray errors, exits. */
export class ProcessEvents {
  /** Rejects with the first uncaught error. It is for callers who have no attempt yet to fail. */
  readonly crashed: Promise<never>;
  /** The signal that wound the attempt down, if one did. */
  interruptedBy: NodeJS.Signals | undefined;
  #attempt: Stoppable | undefined;
  readonly #early: ((attempt: Stoppable) => void)[] = [];
  #cancelledAt: number | undefined;
  #ended = false;
  #outlivesTerminal = false;

  constructor() {
    this.crashed = new Promise((_resolve, reject) => {
      const onError = (error: unknown) => {
        reject(error);
        this.#apply((attempt) => attempt.fail(error));
      };
      process.on("uncaughtException", onError).on("unhandledRejection", onError);
      trapExit(onError);
    });
    this.crashed.catch(() => undefined);
  }

  /** Call just before the attempt starts: until then, a signal may simply end the process. */
  catchSignals(onCancelling: () => void): void {
    // Ahead of the workflow's own listeners, which may call `process.exit`.
    process.prependListener("SIGINT", () => {
      if (!this.#outlivesTerminal) this.#cancel(onCancelling);
    });
    for (const signal of ["SIGTERM", "SIGHUP"] as const) {
      process.prependListener(signal, () => {
        if (signal === "SIGHUP" && this.#outlivesTerminal) return;
        if (this.#ended && !this.interruptedBy) exitProcess(exitCodeOf(signal));
        this.interruptedBy ??= signal;
        this.#apply((attempt) => attempt.interrupt(endingOn(signal).reason));
      });
    }
  }

  /** Passes on the signals and errors that arrived while the attempt was starting. */
  attach(attempt: Stoppable): void {
    this.#attempt = attempt;
    for (const action of this.#early.splice(0)) action(attempt);
    const onEnded = (): void => {
      this.#ended = true;
    };
    attempt.ended.then(onEnded, onEnded);
  }

  /** From now on, neither closing the terminal nor a Ctrl-C in it ends the attempt. */
  outliveTerminal(): void {
    this.#outlivesTerminal = true;
  }

  get outlivesTerminal(): boolean {
    return this.#outlivesTerminal;
  }

  #apply(action: (attempt: Stoppable) => void): void {
    if (this.#attempt) action(this.#attempt);
    else this.#early.push(action);
  }

  #cancel(onCancelling: () => void): void {
    const now = performance.now();
    if (this.#cancelledAt !== undefined && now - this.#cancelledAt < DUPLICATE_SIGNAL_MS) return;
    if (this.#cancelledAt !== undefined || this.#ended) exitProcess(exitCodeOf("SIGINT"));
    this.#cancelledAt = now;
    onCancelling();
    this.#apply((attempt) => attempt.cancel(endingOn("SIGINT").reason));
  }
}
