import type { Clock } from "@awf/core";
import type { Step } from "@awf/core/internal";
import type { Timeout } from "@awf/workflow";
import type { Replay } from "../replay/replay.ts";
import type { Branch } from "../scopes/branch.ts";
import { deadlineOf } from "../scopes/timeout.ts";

interface DeadlineDeps {
  readonly clock: Clock;
  readonly replay: Replay;
}

/**
 * Works out when the `timeout` of a stage or a `parallel` runs out. A duration counts from the
 * first attempt that got here. The returned function gives the deadline for a stage or an item,
 * from its recorded step.
 */
export function deadlineFor(
  { clock, replay }: DeadlineDeps,
  branch: Branch,
  timeout: Timeout | undefined,
): (recorded: Step | undefined) => number | undefined {
  const fresh = deadlineOf(timeout, clock.now());
  const deadline =
    typeof timeout === "string"
      ? replay.immediate(
          branch,
          { kind: "deadline" },
          {
            restore: ({ value }) => Number(value),
            work(step) {
              replay.record({ type: "step-ended", step, value: fresh });
              return fresh;
            },
          },
        )
      : fresh;
  return (recorded) => {
    if (recorded?.end === undefined) return deadline;
    // Format 1 does not say what a failure was, but one at the deadline was the timeout.
    const late = recorded.error !== undefined && (recorded.endedAt ?? 0) >= (deadline ?? Infinity);
    if (late || ("timedOut" in recorded && recorded.timedOut)) {
      replay.skip(recorded);
      return recorded.endedAt;
    }
    // Work that once ended in time must not time out because it is replayed later.
    return timeout instanceof Date ? undefined : deadlineOf(timeout, clock.now());
  };
}
