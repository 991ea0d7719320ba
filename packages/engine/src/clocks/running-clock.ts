import type { Clock } from "@awf/core";

/**
 * `clock`, standing still while the process is paused. It is for limits on how long something may
 * take, which must not run out while awf cannot look. Its times are not dates.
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
