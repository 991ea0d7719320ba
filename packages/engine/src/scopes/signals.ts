import type { Clock } from "@awf/core";

/**
 * An abort reason for signals that only awf reads. The default reason captures a stack trace, which
 * is slow.
 */
export const OVER = "over";

/** Settles as `work` does, or gives `undefined` as soon as `signal` aborts. */
export function unlessAborted<Value>(
  signal: AbortSignal,
  work: Promise<Value>,
): Promise<Value | undefined> {
  return new Promise((resolve, reject) => {
    const abandon = (): void => resolve(undefined);
    if (signal.aborted) abandon();
    signal.addEventListener("abort", abandon);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abandon));
  });
}

/**
 * A controller that aborts with any of `signals`. Abort it when you are done, to remove its
 * listeners.
 */
export function linkedTo(...signals: readonly AbortSignal[]): AbortController {
  const controller = new AbortController();
  const aborted = signals.find((signal) => signal.aborted);
  if (aborted) controller.abort(aborted.reason);
  if (aborted || signals.length === 0) return controller;

  const follow = ({ target }: Event): void => controller.abort((target as AbortSignal).reason);
  for (const signal of signals) signal.addEventListener("abort", follow);
  // Not the listeners' `signal` option, which costs each of them a weak reference.
  controller.signal.addEventListener("abort", () => {
    for (const signal of signals) signal.removeEventListener("abort", follow);
  });
  return controller;
}

/** Resolves at `time`, or as soon as `signal` aborts. */
export async function sleepUntil(clock: Clock, time: number, signal: AbortSignal): Promise<void> {
  let cancel = (): void => undefined;
  await unlessAborted(
    signal,
    new Promise<void>((resolve) => {
      cancel = clock.at(time, resolve);
    }),
  );
  cancel();
}

export async function whenAborted(signal: AbortSignal): Promise<void> {
  await unlessAborted(signal, new Promise(() => undefined));
}

/** Rejects with the signal's reason, once it aborts. */
export async function untilAborted(signal: AbortSignal): Promise<never> {
  await whenAborted(signal);
  throw signal.reason;
}
