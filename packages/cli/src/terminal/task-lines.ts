import type { Task } from "@awf/client/internal/diffs";
import { costOrTokens, diffText } from "@awf/client/internal/figures";
import {
  answerStep,
  canRetry,
  diffStep,
  logsStep,
  retryStep,
} from "@awf/client/internal/next-steps";
import type { RunState } from "@awf/core";
import { columns } from "./columns.ts";
import { speakerFor } from "./message-lines.ts";
import { onOneLine } from "./visible.ts";

interface TaskContext {
  readonly state: RunState;
  /** The flags with which a command typed in this shell finds the run. */
  readonly place: readonly string[];
  /** The command that continues the run, if it has ended early. */
  readonly continueCommand: string;
}

/** A row for each task, under a heading. Nothing if there is no task. */
export function taskLines(tasks: readonly Task[], context: TaskContext): string[] {
  if (tasks.length === 0) return [];
  return columns([
    ["TASK", "OUTCOME", "BRANCH", "DIFF", "COST", "NEXT"],
    ...tasks.map((task) => [
      onOneLine(task.key),
      task.outcome,
      task.branch ?? "-",
      task.diff ? diffText(task.diff) : "-",
      costOrTokens(task.usage, String) ?? "-",
      nextCommand(task, context),
    ]),
  ]);
}

function nextCommand(task: Task, { state, place, continueCommand }: TaskContext): string {
  const { key, outcome, question, branch } = task;
  const { ref } = state;
  if (outcome === "unfinished") return continueCommand;
  if (outcome === "failed")
    return (canRetry(state) ? retryStep(ref, place, key) : logsStep(ref, place)).command;
  if (question) return answerStep(ref, question, place, speakerFor(question, state)).command;
  const hasWork = branch !== undefined && (outcome === "done" || outcome === "landed");
  return hasWork ? diffStep(ref, place, key).command : "";
}
