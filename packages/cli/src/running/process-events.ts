import { constants } from "node:os";
import type { Attempt } from "@awf/engine";
import { stderr } from "../terminal/output.ts";

/** `npm run` forwards the Ctrl-C that the terminal has already sent, and that is still one. */
const ECHO_MS = 200;

type Stoppable = Pick<Attempt, "cancel" | "interrupt" | "fail" | "ended">;

/** Turns what happens to the process into the attempt's ending: signals, and stray errors. */
export class ProcessEvents {
  /** Rejects with the first error that nothing caught, for the time before there is an attempt. */
  readonly crashed: Promise<never>;
  /** The signal that wound the attempt down, if one did. */
  interruptedBy: NodeJS.Signals | undefined;
  readonly #attempt: Promise<Stoppable>;
  #attach: (attempt: Stoppable) => void = () => undefined;
  #cancelledAt: number | undefined;
  #ended = false;

  constructor() {
    this.#attempt = new Promise((resolve) => {
      this.#attach = resolve;
    });
    this.crashed = new Promise((_resolve, reject) => {
      const onError = (error: unknown) => {
        reject(error);
        void this.#attempt.then((attempt) => attempt.fail(error));
      };
      process.on("uncaughtException", onError).on("unhandledRejection", onError);
    });
    this.crashed.catch(() => undefined);
  }

  /** Call just before the attempt starts: until then, a signal may simply end the process. */
  catchSignals(): void {
    process.on("SIGINT", () => this.#cancel());
    for (const signal of ["SIGTERM", "SIGHUP"] as const) {
      process.on(signal, () => {
        if (this.#ended && !this.interruptedBy) process.exit(exitCodeOf(signal));
        this.interruptedBy ??= signal;
        void this.#attempt.then((attempt) => attempt.interrupt(`it received ${signal}`));
      });
    }
  }

  /** What came while the attempt was starting reaches it now. */
  attach(attempt: Stoppable): void {
    this.#attach(attempt);
    void attempt.ended.then(() => {
      this.#ended = true;
    });
  }

  #cancel(): void {
    const now = performance.now();
    if (this.#cancelledAt !== undefined && now - this.#cancelledAt < ECHO_MS) return;
    if (this.#cancelledAt !== undefined || this.#ended) process.exit(exitCodeOf("SIGINT"));
    this.#cancelledAt = now;
    stderr.lines([`${process.stderr.isTTY ? "\n" : ""}! cancelling; Ctrl-C again exits at once`]);
    void this.#attempt.then((attempt) => attempt.cancel("cancelled by Ctrl-C"));
  }
}

export function exitCodeOf(signal: NodeJS.Signals): number {
  return 128 + constants.signals[signal];
}
