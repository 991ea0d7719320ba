import { createRequire } from "node:module";
import { constants } from "node:os";

interface SignalHandle {
  onsignal: () => void;
  start(signal: number): number;
}

/**
 * Calls `heard` in this worker thread, as well as the main thread's listeners. Node's public API
 * gives signals only to the main thread, but libuv gives them to every event loop that asks. So
 * this needs `--expose-internals`, and does nothing in a Node whose internals have changed.
 */
export function hearSignals(
  signals: readonly NodeJS.Signals[],
  heard: (signal: NodeJS.Signals) => void,
): void {
  try {
    const { internalBinding } = createRequire(import.meta.url)("internal/test/binding");
    const { Signal }: { Signal: new () => SignalHandle } = internalBinding("signal_wrap");
    for (const signal of signals) {
      const handle = new Signal();
      handle.onsignal = () => heard(signal);
      handle.start(constants.signals[signal]);
    }
  } catch {
    // `awf cancel` and the deadline still end a blocked attempt.
  }
}
