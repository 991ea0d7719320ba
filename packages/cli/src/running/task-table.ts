import type { RunOptions } from "@awf/client";
import { withRecord } from "@awf/client/internal";
import { readTasks, type Task } from "@awf/client/internal/diffs";
import { type Continuation, continueStep } from "@awf/client/internal/next-steps";
import { taskLines } from "../terminal/task-lines.ts";

/** The run's tasks as they stand in its record. `place` is the flags with which a command finds it. */
export async function taskTable(
  options: RunOptions,
  place: readonly string[],
  continuation: Continuation,
): Promise<{ readonly tasks: readonly Task[]; readonly lines: readonly string[] }> {
  const { state, tasks } = await withRecord(options, (record) => readTasks(record, options.run));
  const continueCommand = continueStep(state, continuation).command;
  return { tasks, lines: taskLines(tasks, { state, place, continueCommand }) };
}
