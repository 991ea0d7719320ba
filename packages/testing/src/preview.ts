import type { Attempt } from "@awf/engine";
import type { PreviewOptions } from "@awf/engine/internal";
import { drive } from "./drive.ts";
import type { RealWork } from "./real-work.ts";
import { VirtualClock } from "./virtual-clock.ts";

/** Calls one of the engine's previews, such as `previewRewind`, on the test's run. */
export type Previewer = <Result>(
  call: (options: PreviewOptions) => Promise<Result>,
) => Promise<Result>;

/** A preview waits on a clock of its own, so the run's time stands still meanwhile. */
export function previewer(
  options: Omit<PreviewOptions, "onAttempt">,
  realWork: RealWork,
  purelyVirtual: boolean,
): Previewer {
  return async (call) => {
    const clock = new VirtualClock(options.clock.now());
    let attempt: Attempt | undefined;
    let attempts = 0;
    const result = call({
      ...options,
      clock: {
        // The entries that an upgrade writes after its replays must have the run's own time.
        now: () => (attempt ? clock : options.clock).now(),
        at: (time, fire) => clock.at(time, fire),
      },
      onAttempt(started) {
        attempt = started;
        attempts++;
        void started.ended.then(() => {
          if (attempt === started) attempt = undefined;
        });
      },
    });
    await drive({
      clock,
      realWork,
      ended: result.catch(() => undefined),
      inCode: () => !purelyVirtual && (attempt?.inCode ?? true),
      progress: () => attempts,
      async onStuck() {
        throw new Error(
          "The replay has stalled: the workflow awaits a promise that nothing settles.",
        );
      },
    });
    return result;
  };
}
