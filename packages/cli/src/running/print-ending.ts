import { usageText } from "@awf/client/internal/figures";
import { type Continuation, continueStep, isKeptBacklog } from "@awf/client/internal/next-steps";
import { messageOf } from "@awf/core";
import { hasUsage, holdOf } from "@awf/core/internal";
import {
  type AttemptPlan,
  conclude,
  type EndedAttempt,
  type EndingView,
  frameLines,
  runOutput,
  userFrames,
} from "@awf/runner/internal";
import { endingLines } from "../terminal/ending-lines.ts";
import { heldLines } from "../terminal/held-lines.ts";
import { failedItemLines, retryLines } from "../terminal/item-lines.ts";
import { stderr, stdout } from "../terminal/output.ts";
import { parkedLines } from "../terminal/parked-lines.ts";

export interface OutputOptions extends Pick<Continuation, "command" | "base" | "flags"> {
  readonly json: boolean;
  /** The flags with which a command typed in this shell finds the run. */
  readonly place: readonly string[];
}

/** Saves the attempt's results, and prints how it ended. */
export async function printEnding(
  plan: AttemptPlan,
  ended: EndedAttempt,
  outputOptions: OutputOptions,
): Promise<void> {
  const output = await conclude(plan, ended, endingView(plan, ended, outputOptions));
  if (outputOptions.json) stdout.json([output]);
  else await printTasks(plan, ended, outputOptions);
}

async function printTasks(
  { launch, runRoot, warn }: AttemptPlan,
  { ref, ending, state, recordLost }: EndedAttempt,
  outputOptions: OutputOptions,
): Promise<void> {
  if (recordLost || state.worktrees.size + state.unfinishedWorktrees.size === 0) return;
  // Only `awf do` prints the table on standard output. Other workflows keep that for their value.
  const output = isKeptBacklog(launch.file) ? stdout : stderr;
  try {
    const { taskTable } = await import("./task-table.ts");
    const { tasks, lines } = await taskTable(
      { run: ref, runRoot },
      outputOptions.place,
      outputOptions,
    );
    // A parked run's summary has no items.
    if (ending.outcome === "parked")
      stderr.lines(failedItemLines(tasks.map((task) => ({ ...task, status: task.outcome }))));
    output.lines(lines);
  } catch (error) {
    warn(`The tasks cannot be listed: ${messageOf(error)}`, []);
  }
}

/** For a process that is about to exit, with no time for the workflow's hooks. */
export function printForcedEnding(
  plan: AttemptPlan,
  ended: EndedAttempt,
  outputOptions: OutputOptions,
): void {
  endingView(plan, ended, outputOptions).showEnding();
  if (outputOptions.json) stdout.json([runOutput(ended, plan.launch)]);
}

export function endingView(
  plan: AttemptPlan,
  ended: EndedAttempt,
  outputOptions: OutputOptions,
): EndingView {
  return {
    showEnding: () => stderr.lines(summaryLines(plan, ended, outputOptions)),
    showValue: outputOptions.json ? undefined : (text) => stdout.lines([text.replace(/\n$/, "")]),
  };
}

function summaryLines(
  { base }: AttemptPlan,
  {
    ref,
    ending,
    usage,
    error,
    state,
    repeated,
    fromStage,
    items,
    recordLost,
    served = false,
  }: EndedAttempt,
  { place, ...shell }: OutputOptions,
): string[] {
  const held = holdOf({ ending });
  const next = continueStep({ ...state, ending }, { ...shell, repeated, fromStage }).command;
  return [
    ...endingLines(ref, ending),
    ...frameLines(userFrames(error), base),
    ...(hasUsage(usage) ? [`  usage: ${usageText(usage)}`] : []),
    ...(ending.outcome === "parked" ? parkedLines(state, place, served) : []),
    ...(held ? heldLines(ref, held) : []),
    ...failedItemLines(items),
    ...retryLines({ ...state, ending }, items, place),
    // A `--continue` would repeat the very steps that the hold protects.
    ...(ending.outcome === "completed" || recordLost || held ? [] : [`  continue: ${next}`]),
  ];
}
