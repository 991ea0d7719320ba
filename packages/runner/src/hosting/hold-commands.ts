import type { BareLaunch } from "@awf/client/internal";
import { continueLaunch, upgradeStep, wakeStep } from "@awf/client/internal/next-steps";
import type { AttemptOptions } from "@awf/engine";

/**
 * Builds the command that resumes a held run. The command is stored and may be pasted in any
 * folder, so its paths are absolute. A remote run's has no run root, since it may be pasted in any
 * checkout.
 */
export function holdCommands(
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
