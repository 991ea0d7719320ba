import type { Clock } from "@awf/core";

/**
 * A version of `clock` that stands still while the process is paused. Use it for timeouts, which
 * must not expire while awf is not running. Its times are not dates.
 */
export function runningClock(clock: Clock): Clock {
  const paused = (): number => clock.pausedMs?.() ?? 0;
  return {
    now: () => clock.now() - paused(),
    at(time, fire) {
      let cancel: () => void;
      const arm = (): void => {
        const before = paused();
        cancel = clock.at(time + before, () => (paused() === before ? fire() : arm()));
      };
      arm();
      return () => cancel();
    },
  };
}
