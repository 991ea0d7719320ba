import { cancelStep, watchStep } from "@awf/client/internal/next-steps";
import { type AttemptPlan, detach } from "@awf/runner/internal";
import { stderr, stdout } from "../terminal/output.ts";
import { stepLine } from "../terminal/step-line.ts";
import type { OutputOptions } from "./print-ending.ts";
import { showRestores } from "./show-restores.ts";

/** `awf run --here`: starts the attempt in a process of its own, and says how to watch it. */
export async function runInBackground(
  plan: AttemptPlan,
  { json, place }: Pick<OutputOptions, "json" | "place">,
): Promise<number> {
  const { ref, attempt } = await detach(plan);
  if (json) stdout.json([{ v: 1, ref, attempt, outcome: "running" }]);
  else
    stdout.lines([
      `✓ ${ref} runs in the background. End your turn now: its prompts will arrive here.`,
      stepLine(watchStep(ref, place)),
    ]);
  return 0;
}

/** `--detach`: starts the attempt in a process of its own, and prints the run's ref. */
export async function runDetached(
  plan: AttemptPlan,
  { json, place }: Pick<OutputOptions, "json" | "place">,
): Promise<number> {
  const { ref, attempt } = await detach(plan);
  const { later, runRoot } = plan;
  if (later && later.how !== "wake" && later.clean) await showRestores(ref, attempt, runRoot);
  if (json) stdout.json([{ v: 1, ref }]);
  else stdout.lines([ref]);
  stderr.lines(backgroundHints(ref, place));
  return 0;
}

/** The commands that watch and cancel a run which goes on in another process. */
export function backgroundHints(ref: string, place: readonly string[]): string[] {
  return [stepLine(watchStep(ref, place)), stepLine(cancelStep(ref, place))];
}
