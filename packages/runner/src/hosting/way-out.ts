import type { BareLaunch } from "@awf/client/internal";
import { continueLaunch, upgradeStep, wakeStep } from "@awf/client/internal/next-steps";
import type { AttemptOptions } from "@awf/engine";

/**
 * Makes the `next` of a hold. That is stored, and pasted in any folder, so its paths are whole. A
 * remote run's is pasted in any checkout of the project, where a worker's paths mean nothing.
 */
export function waysOut(
  ref: string,
  launch: BareLaunch,
  runRoot: string,
): NonNullable<AttemptOptions["commandFor"]> {
  const place = launch.remote ? [] : ["--run-root", runRoot];
  return (way) => {
    if (way.how === "tick" && !launch.remote) return wakeStep(place).command;
    if (way.how !== "continue") return upgradeStep(ref, place).command;
    const { redo: repeated, fromStage } = way;
    return continueLaunch(ref, launch, { flags: place, repeated, fromStage }).command;
  };
}
