import { messageOf } from "@awf/core";
import type { Operator } from "@awf/engine";
import type { NotifyPlace } from "./deliveries.ts";
import type { Target } from "./target.ts";

/** How long a process that is about to exit waits for its targets. */
const EXIT_MS = 2000;

/** Sends notifications while its process does something else. Nothing in it throws. */
export interface Notifier {
  /** Wraps the operator, so that the targets are also notified of questions at the prompt. */
  watching(operator: Operator | undefined): Operator | undefined;
  /** Call before the process exits. What cannot be sent quickly is left to the service. */
  finish(): Promise<void>;
}

interface NotifierOptions extends NotifyPlace {
  /** The run that this process works on, if it is only one. */
  readonly ref?: string;
  /** Called when there is something that this process cannot send. Must not reject. */
  leaveToService(): Promise<unknown>;
}

/**
 * Call before recording anything worth a notification. With no targets, this loads and reads
 * nothing.
 */
export async function startNotifier(
  targets: readonly Target[] | undefined,
  options: NotifierOptions,
): Promise<Notifier> {
  if (!targets) return { watching: (operator) => operator, finish: async () => undefined };
  const { ref, warn } = options;
  const { Deliveries } = await import("./deliveries.ts");
  const { notifyingOperator } = await import("./prompt-questions.ts");
  // Hand over one at a time, or each call would start a service of its own.
  let leaving: Promise<unknown> = Promise.resolve();
  const leaveToService = () => {
    leaving = leaving.then(options.leaveToService);
    return leaving;
  };
  // The service reads the project's `.env`, and so may have the variable.
  const onLacksVariable = () => void leaveToService();
  const deliveries = await Deliveries.start({ ...options, targets, onLacksVariable }).catch(
    (error) => warn(`This process sends no notifications: ${messageOf(error)}`),
  );
  return {
    watching: (operator) =>
      operator && ref !== undefined ? notifyingOperator(operator, ref, targets, warn) : operator,
    async finish() {
      const left = deliveries && (await deliveries.close(EXIT_MS));
      if (!left || left.nextAt !== undefined || left.lacksVariable) await leaveToService();
    },
  };
}
