import { hasUsage } from "@awf/core/internal";
import {
  type AttemptPlan,
  conclude,
  type EndedAttempt,
  type EndingView,
  frameLines,
  runOutput,
  userFrames,
} from "@awf/runner/internal";
import { heldLines } from "../terminal/held-lines.ts";
import { failedItemLines, retryLines } from "../terminal/item-lines.ts";
import { stderr, stdout } from "../terminal/output.ts";
import { parkedLines } from "../terminal/parked-lines.ts";
import { endingLines } from "../terminal/progress-lines.ts";
import { usageText } from "../terminal/usage-text.ts";
import { type Continuation, continueCommand } from "./continue-command.ts";

export interface Audience extends Pick<Continuation, "command" | "base" | "flags"> {
  readonly json: boolean;
  /** The flags with which a command typed in this shell finds the run. */
  readonly place: readonly string[];
}

/** Has the attempt's results saved, and prints how it ended. */
export async function printEnding(
  plan: AttemptPlan,
  ended: EndedAttempt,
  audience: Audience,
): Promise<void> {
  const output = await conclude(plan, ended, endingView(plan, ended, audience));
  if (audience.json) stdout.json([output]);
}

/** For a process that is about to exit, with no time for the workflow's hooks. */
export function printForcedEnding(
  plan: AttemptPlan,
  ended: EndedAttempt,
  audience: Audience,
): void {
  endingView(plan, ended, audience).showEnding();
  if (audience.json) stdout.json([runOutput(ended, plan.launch)]);
}

export function endingView(plan: AttemptPlan, ended: EndedAttempt, audience: Audience): EndingView {
  return {
    showEnding: () => stderr.lines(summaryLines(plan, ended, audience)),
    showValue: audience.json ? undefined : (text) => stdout.lines([text.replace(/\n$/, "")]),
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
  { place, ...shell }: Audience,
): string[] {
  const held = ending.outcome === "parked" ? ending.held : undefined;
  const next = continueCommand({ ...state, ending }, { ...shell, repeated, fromStage });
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
