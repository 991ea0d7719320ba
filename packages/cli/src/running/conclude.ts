import { type Ending, messageOf, totalTokens } from "@awf/core";
import { frameLines, userFrames } from "../loading/user-frames.ts";
import { headline } from "../terminal/message-lines.ts";
import { stderr, stdout } from "../terminal/output.ts";
import { parkedLines } from "../terminal/parked-lines.ts";
import { endingLines, usageText } from "../terminal/progress-lines.ts";
import { type Continuation, continueCommand } from "./continue-command.ts";
import type { AttemptPlan, EndedAttempt } from "./host-attempt.ts";
import { exitCodeOf } from "./process-events.ts";
import { OUTPUT, saveResult } from "./run-folder.ts";

export interface Audience extends Pick<Continuation, "command" | "base" | "flags"> {
  readonly json: boolean;
  /** The flags with which a command typed in this shell finds the run. */
  readonly place: readonly string[];
}

const EXITS: Record<Ending["outcome"], number> = {
  completed: 0,
  parked: 0,
  failed: 1,
  "timed-out": 1,
  stopped: 3,
  interrupted: 3,
  cancelled: 130,
};

export function exitCodeFor({ outcome }: Ending, signal: NodeJS.Signals | undefined): number {
  return outcome === "interrupted" && signal ? exitCodeOf(signal) : EXITS[outcome];
}

/** Saves and prints how the attempt ended. The ending is recorded, so nothing here changes it. */
export async function conclude(
  { workflow, launch, base }: AttemptPlan,
  {
    ref,
    attempt,
    ending,
    usage,
    error,
    state,
    folder,
    repeated,
    fromStage,
    recordLost,
  }: EndedAttempt,
  { json, place, ...shell }: Audience,
): Promise<void> {
  const completed = ending.outcome === "completed";
  const value = completed ? ending.value : undefined;
  const rehearsal = launch.rehearse === undefined ? undefined : true;
  const document = { v: 1, ref, attempt, ...ending, usage, rehearsal };
  const next = continueCommand({ ...state, ending }, { ...shell, repeated, fromStage });

  async function tolerating<Value>(
    what: string,
    work: () => Value,
  ): Promise<Awaited<Value> | undefined> {
    try {
      return await work();
    } catch (failure) {
      stderr.lines([
        ...headline(`! ${what}: ${messageOf(failure)}`),
        ...frameLines(userFrames(failure), base),
      ]);
      return undefined;
    }
  }
  const save = (name: string, text: string) =>
    tolerating(`${name} was not saved`, () => saveResult(folder, attempt, name, text));
  const textFrom = (hook: "present" | "report") =>
    tolerating(`the workflow's ${hook}() failed`, async () => {
      const text: unknown = await workflow[hook]?.(value, ending);
      if (text === undefined || typeof text === "string") return text;
      throw new Error("it must return a string");
    });

  await save(OUTPUT, `${JSON.stringify(document, null, 2)}\n`);
  stderr.lines([
    ...endingLines(ref, ending),
    ...frameLines(userFrames(error), base),
    ...(totalTokens(usage) > 0 ? [`  usage: ${usageText(usage)}`] : []),
    ...(ending.outcome === "parked" ? parkedLines(state, place) : []),
    ...(completed || recordLost ? [] : [`  continue: ${next}`]),
  ]);
  const report = await textFrom("report");
  if (report !== undefined) await save("report.md", report);

  if (json) {
    stdout.json([document]);
  } else if (completed) {
    const plain = typeof value === "string" ? value : JSON.stringify(value, null, 2);
    const text = (await textFrom("present")) ?? plain;
    if (text) stdout.lines([text.replace(/\n$/, "")]);
  }
}
