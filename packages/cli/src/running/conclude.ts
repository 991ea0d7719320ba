import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Ending, messageOf, totalTokens } from "@awf/core";
import { frameLines, userFrames } from "../loading/user-frames.ts";
import { headline } from "../terminal/message-lines.ts";
import { stderr, stdout } from "../terminal/output.ts";
import { endingLines, usageText } from "../terminal/progress-lines.ts";
import type { AttemptPlan, EndedAttempt } from "./host-attempt.ts";
import { exitCodeOf } from "./process-events.ts";

export interface Audience {
  readonly json: boolean;
  /** The folder that printed paths are relative to. */
  readonly base: string;
  /** The command to run after any ending but `completed`. */
  readonly next: string;
}

const EXITS: Record<Ending["outcome"], number> = {
  completed: 0,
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
  { workflow, folder, rehearsal }: AttemptPlan,
  { ref, attempt, ending, usage, error }: EndedAttempt,
  { json, base, next }: Audience,
): Promise<void> {
  const completed = ending.outcome === "completed";
  const value = completed ? ending.value : undefined;
  const document = { v: 1, ref, attempt, ...ending, usage, rehearsal: rehearsal && true };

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
    tolerating(`${name} was not saved`, () => writeWhole(folder, name, text));
  const textFrom = (hook: "present" | "report") =>
    tolerating(`the workflow's ${hook}() failed`, async () => {
      const text: unknown = await workflow[hook]?.(value, ending);
      if (text === undefined || typeof text === "string") return text;
      throw new Error("it must return a string");
    });

  await save("output.json", `${JSON.stringify(document, null, 2)}\n`);
  stderr.lines([
    ...endingLines(ref, ending),
    ...frameLines(userFrames(error), base),
    ...(totalTokens(usage) > 0 ? [`  usage: ${usageText(usage)}`] : []),
    ...(completed ? [] : [`  run again: ${next}`]),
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

/** A reader sees all of the file or none of it. */
function writeWhole(folder: string, name: string, text: string): void {
  mkdirSync(folder, { recursive: true });
  const draft = join(folder, `.${name}.${process.pid}`);
  writeFileSync(draft, text);
  renameSync(draft, join(folder, name));
}
