import type { Clock } from "@awf/core";
import { pausedMs } from "./pauses.ts";

/**
 * `setTimeout` overflows at 24.8 days and stands still while a laptop sleeps, so a long wait is
 * made of short ones, each checked against the wall clock.
 */
const LONGEST_STRETCH_MS = 5000;

export const systemClock: Clock = {
  now: () => Date.now(),
  pausedMs,
  at(time, fire) {
    let cancel: () => void;
    const arm = (): void => {
      const left = time - Date.now();
      if (left <= 0) {
        const immediate = setImmediate(fire);
        cancel = () => clearImmediate(immediate);
      } else {
        const timer = setTimeout(arm, Math.min(left, LONGEST_STRETCH_MS));
        cancel = () => clearTimeout(timer);
      }
    };
    arm();
    return () => cancel();
  },
};
