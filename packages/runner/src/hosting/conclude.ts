import { messageOf } from "@awf/core";
import { frameLines, userFrames } from "../loading/user-frames.ts";
import type { AttemptPlan } from "../planning/plan.ts";
import type { EndedAttempt } from "./ended-attempt.ts";
import { OUTPUT, outputText, saveResult } from "./run-folder.ts";
import { type RunOutput, runOutput } from "./run-output.ts";

export interface EndingView {
  /** Called once `output.json` is saved, and before any of the workflow's hooks runs. */
  showEnding(): void;
  /** Gets a completed run's value as text. Without it, the workflow's `present` is not called. */
  showValue?(text: string): void;
}

/**
 * Saves and shows how the attempt ended. The ending is already recorded, so a failure here only
 * warns.
 */
export async function conclude(
  { workflow, launch, base, warn }: AttemptPlan,
  ended: EndedAttempt,
  view: EndingView,
): Promise<RunOutput> {
  const { attempt, ending, folder } = ended;
  const completed = ending.outcome === "completed";
  const value = completed ? ending.value : undefined;
  const output = runOutput(ended, launch);

  async function warnOnFailure<Value>(
    what: string,
    work: () => Value,
  ): Promise<Awaited<Value> | undefined> {
    try {
      return await work();
    } catch (failure) {
      warn(`${what}: ${messageOf(failure)}`, frameLines(userFrames(failure), base));
      return undefined;
    }
  }
  const save = (name: string, text: string) =>
    warnOnFailure(`${name} was not saved`, () => saveResult(folder, attempt, name, text));
  const textFrom = (hook: "present" | "report") =>
    warnOnFailure(`the workflow's ${hook}() failed`, async () => {
      const text: unknown = await workflow[hook]?.(value, ending);
      if (text === undefined || typeof text === "string") return text;
      throw new Error("it must return a string");
    });

  await save(OUTPUT, outputText(output));
  view.showEnding();
  const report = await textFrom("report");
  if (report !== undefined) await save("report.md", report);

  if (completed && view.showValue) {
    const plain = typeof value === "string" ? value : JSON.stringify(value, null, 2);
    const text = (await textFrom("present")) ?? plain;
    if (text) view.showValue(text);
  }
  return output;
}
