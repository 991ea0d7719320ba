import type { Entry, RunState } from "@awf/core";
import {
  type AttemptPlan,
  exitCodeFor,
  exitCodeOf,
  followSubmitted,
  submitAttempt,
} from "@awf/runner/internal";
import { stderr, stdout } from "../terminal/output.ts";
import { progressLines } from "../terminal/progress-lines.ts";
import { headline } from "../terminal/quoting.ts";
import { backgroundHints } from "./background.ts";
import { type OutputOptions, printEnding } from "./print-ending.ts";

export interface RemoteOptions extends OutputOptions {
  /** Return once the attempt is submitted, or has started in the background. */
  readonly detach?: boolean;
  /** Return when the run parks. */
  readonly park?: boolean;
}

/** `awf run --remote`: hands the attempt to the workers, and shows what they do with it. */
export async function runRemote(plan: AttemptPlan, options: RemoteOptions): Promise<number> {
  const { place, json, park = false } = options;
  const show = (entries: readonly Entry[], state: RunState) =>
    stderr.lines(entries.flatMap((entry) => progressLines(entry, { state, place })));
  const submitted = await submitAttempt(plan);
  const { entries, state, waking } = submitted;
  const { ref } = state;
  show(entries, state);
  if (waking.outcome === "failed") stderr.lines(headline(`! It is recorded, but ${waking.why}`));
  const hints = backgroundHints(ref, place);
  if (options.detach) {
    if (json) stdout.json([{ v: 1, ref, outcome: "submitted" }]);
    else stdout.lines([ref]);
    stderr.lines(hints);
    return 0;
  }

  const leaving = new AbortController();
  process.once("SIGINT", () => leaving.abort());
  const ended = await followSubmitted(plan, submitted, { park, signal: leaving.signal, show });
  if (ended) {
    await printEnding(plan, ended, options);
    return exitCodeFor(ended.ending, undefined);
  }
  stderr.lines([`${process.stderr.isTTY ? "\n" : ""}! ${ref} goes on without you.`, ...hints]);
  return exitCodeOf("SIGINT");
}
